/* Puts a call's vectors and callbacks into plain arrays and functions, and keeps the result. */
#include "point.h"

#include <errno.h>
#include <fenv.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "differences.h"
#include "preload/process/notes.h"
#include "preload/solver/work_vector.h"
#include "probe.h"
#include "profile/jacobian.h"
#include "sundials/call/layouts.h"

enum { MOVED_Y, MOVED_YP, DIRECTION, RESULT, SCRATCH_1, SCRATCH_2, TOLERANCES, WORK_COUNT };

/* Newton's method counts as failing from this many failures on, in all and for each step. */
static const double many_failures = 20, high_failure_rate = 0.05;

typedef struct {
  const JacobianCall* call;
  const double *y, *yp;
  WorkVector work[WORK_COUNT];
} Site;

static sunTimerFamily familyOf(const JacobianCall* call) { return call->solver->functions->family; }

static int evaluate(void* data, const double* step, double* value) {
  const Site* site = data;
  const JacobianCall* call = site->call;
  const sunTimerCallback function = call->solver->callbacks.function;
  const WorkVector *y = &site->work[MOVED_Y], *yp = &site->work[MOVED_YP];
  const WorkVector* result = &site->work[RESULT];
  for (size_t i = 0; i < y->length; i++) y->data[i] = site->y[i] + step[i];
  for (size_t i = 0; site->yp && i < y->length; i++)
    yp->data[i] = site->yp[i] + call->point.cj * step[i];
  sunTimerPoint moved = call->point;
  moved.y = y->vector;
  moved.yp = yp->vector;
  moved.f = result->vector;
  int flag = sunTimerCallBeforeFunction(call->solver->conditions.before_function, &moved);
  if (!flag) flag = sunTimerCallFunction(familyOf(call), function, &moved);
  memcpy(value, result->data, result->length * sizeof *value);
  return flag;
}

static int multiply(void* data, const double* vector, double* product) {
  const Site* site = data;
  const JacobianCall* call = site->call;
  const WorkVector* work = site->work;
  void *v = work[DIRECTION].vector, *result = work[RESULT].vector;
  memcpy(work[DIRECTION].data, vector, work->length * sizeof *vector);
  void* const scratch[] = {work[SCRATCH_1].vector, work[SCRATCH_2].vector};
  int is_new_point = 0;
  const int flag = call->matrix ? call->solver->functions->SUNMatMatvec(call->matrix, v, result)
                                : sunTimerCallProduct(familyOf(call), call->product, &call->point,
                                                      v, result, scratch, &is_new_point);
  memcpy(product, work[RESULT].data, work->length * sizeof *product);
  return flag;
}

/* Returns 0, or -1 for vectors or a matrix that cannot be read. */
static int openSite(Site* site) {
  const JacobianCall* call = site->call;
  size_t length = 0;
  site->y = sunTimerVectorData(call->solver->functions, call->point.y, &length);
  site->yp =
      call->point.yp ? sunTimerVectorData(call->solver->functions, call->point.yp, &length) : NULL;
  if (!site->y || (call->point.yp && !site->yp)) return -1;
  if (call->matrix &&
      !(call->solver->functions->SUNMatMatvec && sunTimerMatrixHasProduct(call->matrix)))
    return -1;
  for (int i = 0; i < WORK_COUNT; i++) {
    if (makeWorkVector(call->solver, call->point.y, &site->work[i]) != 0) return -1;
    memset(site->work[i].data, 0, length * sizeof(double));
  }
  return 0;
}

/* KINSOL has no tolerance for its unknowns, so take a part of their sizes. */
static void describeSystem(const Site* site, JacobianPoint* point) {
  double* tolerances = site->work[TOLERANCES].data;
  double largest = 0;
  for (size_t i = 0; i < point->size; i++) largest = fmax(largest, fabs(site->y[i]));
  const double least = largest > 0 ? 1e-3 * largest : 1;
  for (size_t i = 0; i < point->size; i++) tolerances[i] = 1e-5 * fmax(fabs(site->y[i]), least);
}

static long counter(const Solver* solver, int (*get)(void* mem, long* count)) {
  long count = 0;
  return get && get(solver->mem, &count) == 0 ? count : 0;
}

/* Returns 0 on success. */
static int describeIntegrator(const Site* site, JacobianPoint* point) {
  const Solver* solver = site->call->solver;
  const WorkVector* tolerances = &site->work[TOLERANCES];
  const sunTimerFunctions* functions = solver->functions;
  if (!functions->GetErrWeights || functions->GetErrWeights(solver->mem, tolerances->vector) != 0)
    return -1;
  for (size_t i = 0; i < point->size; i++) tolerances->data[i] = 1 / tolerances->data[i];

  const double failures = (double)counter(solver, functions->GetNumNonlinSolvConvFails);
  point->newton_fails =
      failures >= many_failures &&
      failures >= high_failure_rate * (double)counter(solver, functions->GetNumSteps);
  if (solver->functions->family == SUNTIMER_IDA) return 0;

  double gamma = 0;
  if (!functions->GetCurrentGamma || functions->GetCurrentGamma(solver->mem, &gamma) != 0)
    return -1;
  point->shift = 1;
  point->slope = -gamma;
  return 0;
}

static void publish(const Mismatches* mismatches, sunTimerJacobianCheck* result) {
  const int is_wrong = mismatches->count && mismatches->items[0].is_wrong;
  result->verdict = is_wrong            ? SUNTIMER_JACOBIAN_WRONG
                    : mismatches->count ? SUNTIMER_JACOBIAN_APPROXIMATE
                                        : SUNTIMER_JACOBIAN_RIGHT;
  result->entry_count = 0;
  for (int i = 0; i < mismatches->count && mismatches->items[i].is_wrong == is_wrong; i++) {
    const Mismatch* mismatch = &mismatches->items[i];
    result->entries[result->entry_count++] = (sunTimerMisfit){.row = mismatch->row,
                                                              .column = mismatch->column,
                                                              .given = mismatch->given,
                                                              .differences = mismatch->differences,
                                                              .t = mismatch->t};
  }
  SUNTimer_ProbeJacobianCheck(result);
}

/* The process has one result: that of the function with the worst mismatch. */
static void addResult(const JacobianCall* call, const Mismatches* found) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static sunTimerJacobianCheck result;
  static Mismatches worst;
  static sunTimerCallback blamed;

  const sunTimerCallback function = call->solver->callbacks.function;
  pthread_mutex_lock(&lock);
  if (!worst.count ||
      (function != blamed && found->count && isWorseMismatch(found->items, worst.items))) {
    blamed = function;
    worst.count = 0;
    result.product = !call->matrix;
    snprintf(result.package, sizeof result.package, "%s", call->solver->package);
  }
  for (int i = 0; i < found->count && function == blamed; i++)
    addMismatch(&worst, &found->items[i]);
  result.points++;
  publish(&worst, &result);
  pthread_mutex_unlock(&lock);
}

static void checkSite(Site* site) {
  JacobianPoint point = {.size = site->work->length,
                         .t = site->call->point.t,
                         .y = site->y,
                         .constraints = sunTimerConstraintsOf(&site->call->solver->conditions,
                                                              (long long)site->work->length),
                         .tolerances = site->work[TOLERANCES].data,
                         .slope = 1,
                         .evaluate = evaluate,
                         .multiply = multiply,
                         .data = site};
  if (familyOf(site->call) == SUNTIMER_KINSOL) {
    describeSystem(site, &point);
  } else if (describeIntegrator(site, &point) != 0) {
    return;
  }
  Mismatches found = {0};
  if (findMismatches(&point, &found) == 0) addResult(site->call, &found);
}

void checkJacobianCall(const JacobianCall* call) {
  /* The program may trap on floating-point exceptions, or test their flags. */
  const int programs_errno = errno;
  fenv_t environment;
  feholdexcept(&environment);
  Site site = {.call = call};
  if (openSite(&site) == 0) {
    checkSite(&site);
  } else {
    preloadNote(NOTE_REMARK,
                "the Jacobian of %s was not checked: that takes a serial, OpenMP or Pthreads "
                "vector, and a matrix that can multiply it",
                call->solver->package);
  }
  for (int i = 0; i < WORK_COUNT; i++) freeWorkVector(&site.work[i]);
  fesetenv(&environment);
  errno = programs_errno;
}
