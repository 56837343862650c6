/* Gathers the evidence that tells the causes of slow and failing solves apart.
 *
 * A watch belongs to one thread's record of one configuration, and starts out zeroed. It looks at a
 * few attempts at a step, at growing and irregular gaps, and at the function calls that follow
 * each. It only reads. A probe asks an inline question, and on the rare "yes" hands over what it
 * has:
 *
 * - after an attempt's nonlinear solve or last stage: sunTimerWatchWantsAttempt;
 * - after a function call of the integrator's own that returned 0: sunTimerWatchWantsCall.
 *
 * The recorder calls sunTimerWatchRejection for each rejected attempt.
 *
 * Solvers may compile this header as C90 with the compiler's extensions. */
#ifndef SUNTIMER_WATCH_H
#define SUNTIMER_WATCH_H

#include "../abi.h"

/* This process's part of a vector. All zero where it is out of reach. */
typedef struct {
  const void* data;
  long long length;
  int element_size; /* of float, double or long double */
} sunTimerValues;

typedef struct {
  const void* solver; /* tells solver objects apart; never read */
  double t, h;        /* it leads from t - h to t */
  int order;          /* 0 if unknown */
  int converged;      /* false if its nonlinear solve failed */
  int residual;       /* the function is a residual F(t, y, y'), not a slope */
  double max_step;    /* 0 for none */
  int has_stop_time;
  double stop_time;
  sunTimerValues correction;   /* to the prediction; of a Runge-Kutta step, its error estimate */
  sunTimerValues weights;      /* of the error test */
  sunTimerValues differential; /* 1 or 0 for each component, where the program has told */
  int algebraic_untested;      /* the error test leaves out those with 0 */
} sunTimerAttemptView;

/* What decides which cures are open to a program. Each has a sign, in this order. */
enum {
  SUNTIMER_TRAIT_SERIAL_VECTOR = 1,
  SUNTIMER_TRAIT_PRELOADABLE = 2, /* a preloaded library can reach its solvers */
  SUNTIMER_TRAIT_KLU = 4,         /* its solvers' build has this library */
  SUNTIMER_TRAIT_LAPACK = 8
};

typedef struct {
  const void* solver;
  double t;      /* NaN where the problem has no time */
  int secondary; /* a further part of the function, such as the explicit one beside an implicit */
  unsigned traits;
  sunTimerValues state, result;
} sunTimerCallView;

typedef struct sunTimerWatch {
  long long attempts_to_skip;  /* before the next one that is wanted */
  long long skip_at_rejection; /* that number at the last rejection */
  int skips_calls;
  struct sunTimerWatchState* state; /* allocated at the first look; other threads read it */
} sunTimerWatch;

SUNTIMER_EXPORT void SUNTimer_WatchAttempt(sunTimerWatch* watch,
                                           const sunTimerAttemptView* attempt);
SUNTIMER_EXPORT void SUNTimer_WatchCall(sunTimerWatch* watch, const sunTimerCallView* call);
SUNTIMER_EXPORT void SUNTimer_WatchRepeatedRejection(sunTimerWatch* watch);

/* Counts the attempt, so ask once for each. */
static __inline int sunTimerWatchWantsAttempt(sunTimerWatch* watch, int converged) {
  return --watch->attempts_to_skip < 0 || !converged;
}

static __inline int sunTimerWatchWantsCall(const sunTimerWatch* watch) {
  return !watch->skips_calls;
}

static __inline void sunTimerWatchRejection(sunTimerWatch* watch) {
  if (watch->attempts_to_skip + 1 == watch->skip_at_rejection)
    SUNTimer_WatchRepeatedRejection(watch);
  watch->skip_at_rejection = watch->attempts_to_skip;
}

#endif
