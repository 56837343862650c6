#include "recording.h"

#include <stdlib.h>

#include "preload/alter/tolerance_factor.h"
#include "preload/loader/thunks.h"
#include "sundials/call/layouts.h"

typedef int (*Interpolant)(void* mem, double t, int derivative, void* result);
typedef int (*PartInterpolant)(void* mem, double t, int derivative, int parameter, void* result);

/* Only a run with other tolerances can be a reference, whose states need their slack. */
static int needsSlack(void) { return toleranceFactor() > 0; }

static void freeVectors(WorkVectors* vectors) {
  freeWorkVector(&vectors->values);
  freeWorkVector(&vectors->slopes);
}

void prepareVectors(WorkVectors* vectors, const Solver* solver, void* like) {
  size_t length = 0;
  const double* data = sunTimerLocalData(solver->functions, like, &length);
  if (data && vectors->values.vector && vectors->values.length == length) return;
  freeVectors(vectors);
  makeWorkVector(solver, like, &vectors->values);
  if (needsSlack()) makeWorkVector(solver, like, &vectors->slopes);
}

/* The function itself: through its wrapper it would be timed, or stored again. */
static sunTimerCallback interpolantOf(const sunTimerFunctions* functions, Quantity quantity) {
  sunTimerCallback function = (sunTimerCallback)functions->GetDky;
  if (quantity == QUANTITY_SENSITIVITY) function = (sunTimerCallback)functions->GetSensDky1;
  if (quantity == QUANTITY_QUADRATURE) function = (sunTimerCallback)functions->GetQuadDky;
  if (quantity == QUANTITY_QUADRATURE_SENSITIVITY)
    function = (sunTimerCallback)functions->GetQuadSensDky1;
  return withoutThunk(function);
}

/* NULL if that fails. Each failure prints an error, so a solver is not asked again after one. */
static const double* interpolate(Recording* recording, Quantity quantity, int parameter, double t,
                                 int derivative, const WorkVector* result) {
  const Solver* solver = recording->solver;
  const sunTimerCallback function = interpolantOf(solver->functions, quantity);
  if (!recording->can_interpolate || !function || !result->vector) return NULL;
  const int flag =
      quantity == QUANTITY_STATE || quantity == QUANTITY_QUADRATURE
          ? ((Interpolant)function)(solver->mem, t, derivative, result->vector)
          : ((PartInterpolant)function)(solver->mem, t, derivative, parameter, result->vector);
  recording->can_interpolate = flag == 0;
  return flag == 0 ? result->data : NULL;
}

static StoredState headOf(Moment moment, Quantity quantity, int index, size_t length) {
  return (StoredState){.t = moment.t,
                       .number = moment.number,
                       .index = (uint32_t)index,
                       .length = (uint32_t)length,
                       .quantity = (uint8_t)quantity,
                       .occasion = (uint8_t)moment.occasion,
                       .has_slack = (uint8_t)needsSlack()};
}

static void add(Recording* recording, StoredState head, Scale scale, const double* y,
                const double* slopes) {
  StoredSolve* solve = recording->open.solve;
  if (solve && !y) solve->is_unread = 1;
  StoredState* state = solve && y ? reserveState(head) : NULL;
  if (!state) return;
  summarize(state, scale, y, slopes, head.t - solve->origin);
  linkState(&recording->open, state);
}

/* This interpolates even where nothing can be stored, since under MPI ARKODE may call the program's
 * function for it, and all ranks must join in that. */
static void storePart(Recording* recording, Moment moment, Quantity quantity, int parameter,
                      void* given) {
  const Solver* solver = recording->solver;
  const int is_quadrature =
      quantity == QUANTITY_QUADRATURE || quantity == QUANTITY_QUADRATURE_SENSITIVITY;
  const WorkVectors* work = is_quadrature ? &recording->quadrature : &recording->state;
  size_t length = work->values.length;
  const double* y = given ? sunTimerLocalData(solver->functions, given, &length)
                          : interpolate(recording, quantity, parameter, moment.t, 0, &work->values);
  const double* slopes = interpolate(recording, quantity, parameter, moment.t, 1, &work->slopes);
  add(recording, headOf(moment, quantity, parameter, length),
      scaleOf(&recording->scales, solver, quantity, parameter, length), y, slopes);
}

void storeAll(Recording* recording, Moment moment, void* y) {
  const Solver* solver = recording->solver;
  recording->stored_time = moment.t;
  storePart(recording, moment, QUANTITY_STATE, 0, y);
  if (solver->parts & PART_QUADRATURES) storePart(recording, moment, QUANTITY_QUADRATURE, 0, NULL);
  for (int i = 0; solver->parts & PART_SENSITIVITIES && i < solver->sensitivities.count; i++) {
    storePart(recording, moment, QUANTITY_SENSITIVITY, i, NULL);
    if (solver->parts & PART_QUADRATURE_SENSITIVITIES)
      storePart(recording, moment, QUANTITY_QUADRATURE_SENSITIVITY, i, NULL);
  }
}

void storeVector(Recording* recording, const Recording* source, Moment moment, Quantity quantity,
                 int index, void* vector) {
  size_t length = 0;
  const double* y = sunTimerLocalData(recording->solver->functions, vector, &length);
  add(recording, headOf(moment, quantity, index, length),
      scaleOf(&source->scales, source->solver, quantity, 0, length), y, NULL);
}

void freeRecording(Recording* recording) {
  freeVectors(&recording->state);
  freeVectors(&recording->quadrature);
  freeScales(&recording->scales);
  free(recording);
}
