#include "evidence.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "preload/loader/sibling.h"
#include "sundials/call/layouts.h"
#include "sundials/flags.h"

static int liesBeside(const Library* library, const char* name, const char* function) {
  char path[PATH_MAX];
  return findSibling(library, name, function, path);
}

unsigned findTraits(const Library* library) {
  return SUNTIMER_TRAIT_PRELOADABLE |
         (liesBeside(library, "sunlinsolklu", "SUNLinSol_KLU") ? SUNTIMER_TRAIT_KLU : 0) |
         (liesBeside(library, "sunlinsollapackdense", "SUNLinSol_LapackDense")
              ? SUNTIMER_TRAIT_LAPACK
              : 0);
}

static sunTimerValues valuesOf(const TimedSolver* timed, const void* vector) {
  size_t length = 0;
  const double* data = sunTimerLocalData(timed->solver.functions, sunTimerStateIn(vector), &length);
  return valuesAt(data, length);
}

/* ARKODE's attempts are seen when they are over, and the others' before their error test. */
static void findInterval(const TimedSolver* timed, sunTimerAttemptView* attempt) {
  const sunTimerFunctions* functions = timed->solver.functions;
  const Progress* progress = &timed->progress;
  void* mem = timed->solver.mem;
  if (progress->polls) {
    attempt->h = progress->attempted_step;
    attempt->t = progress->t + attempt->h;
    attempt->order = progress->order > 0 ? progress->order : 0;
    return;
  }
  functions->GetCurrentTime(mem, &attempt->t);
  if (functions->GetCurrentStep) functions->GetCurrentStep(mem, &attempt->h);
  if (functions->GetCurrentOrder) functions->GetCurrentOrder(mem, &attempt->order);
  if (attempt->h == 0) attempt->h = attempt->t - progress->t;
}

static void show(TimedSolver* timed, int converged, const void* correction, const void* weights) {
  sunTimerAttemptView attempt = {
      .solver = timed->solver.mem,
      .converged = converged,
      .residual = timed->solver.functions->family == SUNTIMER_IDA,
      .max_step = timed->solver.max_step,
      .has_stop_time = timed->solver.has_stop_time,
      .stop_time = timed->solver.stop_time,
      .output_time = timed->progress.output_time,
      .correction = valuesOf(timed, correction),
      .weights = valuesOf(timed, weights),
      .differential = valuesAt(timed->solver.differential, timed->solver.differential_length),
      .algebraic_untested = timed->solver.skips_algebraic};
  findInterval(timed, &attempt);
  SUNTimer_WatchAttempt(SUNTIMER_WATCH(timed), &attempt);
}

static int isRungeKutta(const sunTimerFunctions* functions) {
  return functions->kind == SUNTIMER_KIND_ARKSTEP || functions->kind == SUNTIMER_KIND_ERKSTEP;
}

int copyErrorEstimate(const TimedSolver* timed, ErrorEstimate* estimate) {
  const Solver* solver = &timed->solver;
  const sunTimerFunctions* functions = solver->functions;
  *estimate = (ErrorEstimate){.error = {.vector = NULL}};
  if (!isRungeKutta(functions) || !functions->GetEstLocalErrors || !functions->GetErrWeights ||
      solver->parts & PART_MASS || !solver->is_on_host ||
      makeWorkVector(solver, timed->progress.state, &estimate->error) != 0 ||
      makeWorkVector(solver, timed->progress.state, &estimate->weights) != 0) {
    freeErrorEstimate(estimate);
    return -1;
  }
  functions->GetEstLocalErrors(solver->mem, estimate->error.vector);
  functions->GetErrWeights(solver->mem, estimate->weights.vector);
  return 0;
}

void freeErrorEstimate(ErrorEstimate* estimate) {
  freeWorkVector(&estimate->error);
  freeWorkVector(&estimate->weights);
}

/* A Runge-Kutta stepper makes no estimate for a fixed step. */
static int estimatesErrors(const Solver* solver) {
  const sunTimerFunctions* functions = solver->functions;
  long limited = 0;
  if (isRungeKutta(functions) && functions->GetNumAccSteps)
    functions->GetNumAccSteps(solver->mem, &limited);
  return limited > 0;
}

void showAttempt(TimedSolver* timed, int converged, const void* correction, const void* weights) {
  ErrorEstimate estimate = {.error = {.vector = NULL}};
  const int saved = errno;
  if (converged && !correction && estimatesErrors(&timed->solver) &&
      copyErrorEstimate(timed, &estimate) == 0 && estimate.error.length > 0) {
    /* Unless the solver has returned, it has since put the weights' inverses in that vector. */
    if (isgreater(fabs(estimate.error.data[0] * estimate.weights.data[0] - 1), 1e-9)) {
      correction = estimate.error.vector;
    }
    weights = estimate.weights.vector;
  }
  show(timed, converged, correction, weights);
  freeErrorEstimate(&estimate);
  errno = saved;
}

void showCall(TimedSolver* timed, Call* call) {
  const Solver* solver = &timed->solver;
  const sunTimerFamily family = solver->functions->family;
  size_t length = 0;
  const int is_serial = sunTimerVectorData(solver->functions, pointerAt(call, 0), &length) != NULL;
  const sunTimerCallView view = {
      .solver = solver->mem,
      .t = family == SUNTIMER_KINSOL ? NAN : call->reals[0],
      .secondary = timed->solver.functions->kind == SUNTIMER_KIND_MRISTEP ||
                   (solver->callbacks.function &&
                    call->binding->target == solver->callbacks.explicit_function),
      .traits = timed->kind->traits | (is_serial ? SUNTIMER_TRAIT_SERIAL_VECTOR : 0),
      .state = valuesOf(timed, pointerAt(call, 0)),
      .result = valuesOf(timed, pointerAt(call, family == SUNTIMER_IDA ? 2 : 1))};
  SUNTimer_WatchCall(SUNTIMER_WATCH(timed), &view);
}

static int hasGivenUpIterating(const Solver* solver, int flag) {
  const sunTimerFlag* row = sunTimerFlagFind(solver->package, solver->functions->release, flag);
  return row && row->trouble == SUNTIMER_TROUBLE_ITERATION;
}

void showReturn(TimedSolver* timed, Call* call, int flag) {
  enum { KINSOL_RESIDUAL_SCALE = 4 }; /* among the arguments of KINSol */
  const Solver* solver = &timed->solver;
  const sunTimerFunctions* functions = solver->functions;
  sunTimerWatch* watch = SUNTIMER_WATCH(timed);
  if (!watch || solver->library->entries_only) return;
  sunTimerReturnView view = {.solver = solver->mem,
                             .failed = flag < 0,
                             .t = NAN,
                             .h = NAN,
                             .min_step = solver->min_step,
                             .round_off = DBL_EPSILON};
  if (functions->GetCurrentTime) functions->GetCurrentTime(solver->mem, &view.t);
  if (functions->GetCurrentStep) functions->GetCurrentStep(solver->mem, &view.h);
  if (functions->GetNumSteps) functions->GetNumSteps(solver->mem, &view.steps);
  if (hasGivenUpIterating(solver, flag)) {
    view.residual = valuesOf(timed, timed->function_result);
    view.residual_scale = valuesOf(timed, pointerAt(call, KINSOL_RESIDUAL_SCALE));
  }
  SUNTimer_WatchReturn(watch, &timed->approach, &view);
}
