#include "part_tolerances.h"

#include <math.h>
#include <stdlib.h>

#include "named.h"
#include "preload/alter/refusal.h"
#include "preload/alter/tolerance_factor.h"
#include "preload/solver/work_vector.h"

typedef int (*ScalarSetter)(void* mem, double rtol, double atol);
typedef int (*Setter)(void* mem, double rtol, void* atols);

static double orOne(double factor) { return factor == CHOICE_UNSET ? 1 : factor; }

static double factorOf(const Solver* solver, int of_sensitivities) {
  const Named* named = namedOf(solver);
  const double of_process = toleranceFactor() > 0 ? toleranceFactor() : 1;
  if (!named) return of_process;
  const double factor = of_process * orOne(named->asked.tolerance);
  return of_sensitivities ? factor * orOne(named->asked.sensitivity_tolerance) : factor;
}

static void check(Solver* solver, int flag) {
  if (flag) refuse(solver, "there is no memory to scale the tolerances");
}

void scaleQuadratureScalar(Solver* solver, Call* call) {
  const double factor = factorOf(solver, 0);
  const ScalarSetter set = (ScalarSetter)call->binding->target;
  if (factor != 1)
    check(solver, set(solver->mem, factor * call->reals[0], factor * call->reals[1]));
}

static void freeVectors(const Solver* solver, void** vectors, int count) {
  for (int i = 0; vectors && i < count && vectors[i]; i++)
    solver->functions->N_VDestroy(vectors[i]);
  free(vectors);
}

/* NULL without memory. */
static void** cloneVectors(const Solver* solver, void* like, int count) {
  void** vectors = calloc((size_t)count, sizeof *vectors);
  for (int i = 0; vectors && i < count; i++) {
    vectors[i] = solver->functions->N_VClone(like);
    if (vectors[i]) continue;
    freeVectors(solver, vectors, count);
    return NULL;
  }
  return vectors;
}

void scaleQuadratureVector(Solver* solver, Call* call) {
  const double factor = factorOf(solver, 0);
  if (factor == 1) return;
  const Setter set = (Setter)call->binding->target;
  void** scaled = cloneVectors(solver, pointerAt(call, 1), 1);
  if (scaled) solver->functions->N_VScale(factor, pointerAt(call, 1), *scaled);
  check(solver, scaled ? set(solver->mem, factor * call->reals[0], *scaled) : -1);
  freeVectors(solver, scaled, 1);
}

void scaleSensitivityScalars(Solver* solver, Call* call) {
  const double factor = factorOf(solver, 1);
  if (factor == 1) return;
  const Setter set = (Setter)call->binding->target;
  const double* given = pointerAt(call, 1);
  const int count = solver->sensitivities.count;
  double* scaled = calloc((size_t)count, sizeof *scaled);
  for (int i = 0; scaled && i < count; i++) scaled[i] = factor * given[i];
  check(solver, scaled ? set(solver->mem, factor * call->reals[0], scaled) : -1);
  free(scaled);
}

void scaleSensitivityVectors(Solver* solver, Call* call) {
  const double factor = factorOf(solver, 1);
  if (factor == 1) return;
  const Setter set = (Setter)call->binding->target;
  void* const* given = pointerAt(call, 1);
  const int count = solver->sensitivities.count;
  void** scaled = cloneVectors(solver, *given, count);
  for (int i = 0; scaled && i < count; i++)
    solver->functions->N_VScale(factor, given[i], scaled[i]);
  check(solver, scaled ? set(solver->mem, factor * call->reals[0], scaled) : -1);
  freeVectors(solver, scaled, count);
}

/* The function itself, so that the record does not take the call for the program's. */
static Setter unwrapped(sunTimerCallback function) { return (Setter)withoutThunk(function); }

/* SUNDIALS' estimate is the state's absolute tolerance over the size of the parameter. */
static double factorForParameter(const Solver* solver, double factor, int parameter) {
  const double* sizes = solver->sensitivities.parameter_sizes;
  return sizes ? factor / fabs(sizes[parameter]) : factor;
}

static int scaleFromScalar(const Solver* solver, double factor) {
  const Setter set = unwrapped((sunTimerCallback)solver->functions->SensSStolerances);
  const int count = solver->sensitivities.count;
  double* atols = calloc((size_t)count, sizeof *atols);
  for (int i = 0; atols && i < count; i++)
    atols[i] = factorForParameter(solver, factor, i) * solver->tolerances.atol_min;
  const int flag = atols ? set(solver->mem, factor * solver->tolerances.rtol, atols) : -1;
  free(atols);
  return flag;
}

static int scaleFromVector(const Solver* solver, double factor, void* like) {
  const Setter set = unwrapped((sunTimerCallback)solver->functions->SensSVtolerances);
  const int count = solver->sensitivities.count;
  WorkVector of_state;
  if (!solver->tolerances.atols || !like || makeWorkVector(solver, like, &of_state)) return -1;
  for (size_t i = 0; i < of_state.length; i++) of_state.data[i] = solver->tolerances.atols[i];
  void** atols = cloneVectors(solver, like, count);
  for (int i = 0; atols && i < count; i++)
    solver->functions->N_VScale(factorForParameter(solver, factor, i), of_state.vector, atols[i]);
  const int flag = atols ? set(solver->mem, factor * solver->tolerances.rtol, atols) : -1;
  freeVectors(solver, atols, count);
  freeWorkVector(&of_state);
  return flag;
}

int scaleEstimatedTolerances(Solver* solver, void* like) {
  const double factor = namedOf(solver)->asked.sensitivity_tolerance;
  if (solver->tolerances.kind == TOLERANCES_SCALAR) return scaleFromScalar(solver, factor) ? -1 : 0;
  if (solver->tolerances.kind != TOLERANCES_VECTOR) return -1;
  return scaleFromVector(solver, factor, like) ? -1 : 0;
}
