/* Hands the recorder's watch what it asks to see of attempts and function calls. */
#ifndef SUNTIMER_PRELOAD_EVIDENCE_H
#define SUNTIMER_PRELOAD_EVIDENCE_H

#include "notes/evidence/watch.h"
#include "preload/loader/thunks.h"
#include "preload/solver/work_vector.h"
#include "timed.h"

/* Which optional solvers the library's build has, as the watch's traits. */
unsigned findTraits(const Library* library);

/* `data` may be NULL. */
static inline sunTimerValues valuesAt(const double* data, size_t length) {
  if (!data) return (sunTimerValues){.data = NULL};
  return (sunTimerValues){.data = data, .length = (long long)length, .element_size = sizeof *data};
}

/* Copies of a Runge-Kutta stepper's local error and of its weights. */
typedef struct {
  WorkVector error, weights;
} ErrorEstimate;

/* Returns 0, or -1 with a zeroed result. There is none in other steppers, nor with a mass matrix,
 * which needs the same vector. */
int copyErrorEstimate(const TimedSolver* timed, ErrorEstimate* estimate);
void freeErrorEstimate(ErrorEstimate* estimate);

void showAttempt(TimedSolver* timed, int converged, const void* correction, const void* weights);
void showCall(TimedSolver* timed, Call* call);
void showReturn(TimedSolver* timed, Call* call, int flag);

/* Once for each attempt. The vectors are those of its nonlinear solve, or NULL. */
static inline void watchAttempt(TimedSolver* timed, int converged, const void* correction,
                                const void* weights) {
  sunTimerWatch* watch = SUNTIMER_WATCH(timed);
  if (watch && sunTimerWatchWantsAttempt(watch, converged))
    showAttempt(timed, converged, correction, weights);
}

static inline int wantsCall(const TimedSolver* timed) {
  const sunTimerWatch* watch = SUNTIMER_WATCH(timed);
  return watch && sunTimerWatchWantsCall(watch);
}

/* After a call of the function, by the solver itself, that has succeeded. */
static inline void watchCall(TimedSolver* timed, Call* call) {
  if (wantsCall(timed)) showCall(timed, call);
}

/* After an entry point that solves. Its first real argument, if it has one, is the time asked for.
 */
static inline void watchReturn(TimedSolver* timed, Call* call, int flag) {
  const double target = timed->solver.functions->family == SUNTIMER_KINSOL ? 0 : call->reals[0];
  if (sunTimerWatchWantsReturn(&timed->approach, target, flag)) showReturn(timed, call, flag);
}

#endif
