#include "evidence.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "interface.h"
#include "sibling.h"
#include "work_vector.h"

static int liesBeside(const Library* library, const char* name) {
  char path[PATH_MAX];
  return findSibling(library->scope[0].path, library->release, name, path);
}

unsigned findTraits(const Library* library) {
  return SUNTIMER_TRAIT_PRELOADABLE |
         (liesBeside(library, "sunlinsolklu") ? SUNTIMER_TRAIT_KLU : 0) |
         (liesBeside(library, "sunlinsollapackdense") ? SUNTIMER_TRAIT_LAPACK : 0);
}

static sunTimerValues valuesOf(const Record* record, const void* vector) {
  size_t length = 0;
  const double* data = preloadLocalData(&record->solver, vector, &length);
  return valuesAt(data, length);
}

/* ARKODE's attempts are seen when they are over, and the others' before their error test. */
static void findInterval(const Record* record, sunTimerAttemptView* attempt) {
  const Interface* interface = record->interface;
  const Progress* progress = &record->progress;
  void* mem = record->solver.mem;
  if (progress->polls) {
    attempt->h = progress->attempted_step;
    attempt->t = progress->t + attempt->h;
    attempt->order = progress->order > 0 ? progress->order : 0;
    return;
  }
  interface->time(mem, &attempt->t);
  if (interface->next_step) interface->next_step(mem, &attempt->h);
  if (interface->next_order) interface->next_order(mem, &attempt->order);
  if (attempt->h == 0) attempt->h = attempt->t - progress->t;
}

static void show(Record* record, int converged, const void* correction, const void* weights) {
  sunTimerAttemptView attempt = {.solver = record->solver.mem,
                                 .converged = converged,
                                 .residual = record->solver.package->family == FAMILY_IDA,
                                 .max_step = record->max_step,
                                 .has_stop_time = record->has_stop_time,
                                 .stop_time = record->stop_time,
                                 .correction = valuesOf(record, correction),
                                 .weights = valuesOf(record, weights),
                                 .differential =
                                     valuesAt(record->differential, record->differential_length),
                                 .algebraic_untested = record->skips_algebraic};
  findInterval(record, &attempt);
  SUNTimer_WatchAttempt(SUNTIMER_WATCH(record), &attempt);
}

/* Whether a Runge-Kutta stepper estimates its error, as it does not for a fixed step, and has no
 * mass matrix that needs the same vector. */
static int hasErrorEstimate(const Record* record) {
  const Interface* interface = record->interface;
  const Solver* solver = &record->solver;
  if (interface->kind != KIND_ARKSTEP && interface->kind != KIND_ERKSTEP) return 0;
  const GetCount get_limited = (GetCount)preloadMethod(solver, "GetNumAccSteps");
  long limited = 0;
  size_t length = 0;
  if (get_limited) get_limited(solver->mem, &limited);
  return limited > 0 && interface->local_errors && interface->error_weights &&
         !solver->has_mass_matrix && preloadVectorData(solver, record->progress.state, &length);
}

void showAttempt(Record* record, int converged, const void* correction, const void* weights) {
  typedef int (*GetVector)(void* mem, void* vector);
  WorkVector error = {.vector = NULL}, copied_weights = {.vector = NULL};
  const int saved = errno;
  if (converged && !correction && hasErrorEstimate(record) &&
      makeWorkVector(&record->solver, record->progress.state, &error) == 0 &&
      makeWorkVector(&record->solver, record->progress.state, &copied_weights) == 0) {
    ((GetVector)record->interface->local_errors)(record->solver.mem, error.vector);
    ((GetVector)record->interface->error_weights)(record->solver.mem, copied_weights.vector);
    /* Unless the solver has returned, it has since put the weights' inverses in that vector. */
    if (error.length > 0 && isgreater(fabs(error.data[0] * copied_weights.data[0] - 1), 1e-9)) {
      correction = error.vector;
      weights = copied_weights.vector;
    }
  }
  show(record, converged, correction, weights);
  freeWorkVector(&error);
  freeWorkVector(&copied_weights);
  errno = saved;
}

void showCall(Record* record, Call* call) {
  const Solver* solver = &record->solver;
  const Family family = solver->package->family;
  size_t length = 0;
  const int is_serial = preloadVectorData(solver, pointerAt(call, 0), &length) != NULL;
  const sunTimerCallView view = {
      .solver = solver->mem,
      .t = family == FAMILY_KINSOL ? NAN : call->reals[0],
      .secondary = record->interface->kind == KIND_MRISTEP ||
                   (solver->callbacks.function &&
                    call->binding->target == solver->callbacks.explicit_function),
      .traits = record->interface->traits | (is_serial ? SUNTIMER_TRAIT_SERIAL_VECTOR : 0),
      .state = valuesOf(record, pointerAt(call, 0)),
      .result = valuesOf(record, pointerAt(call, family == FAMILY_IDA ? 2 : 1))};
  SUNTimer_WatchCall(SUNTIMER_WATCH(record), &view);
}
