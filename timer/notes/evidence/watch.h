/* Gathers the evidence that tells the causes of slow and failing solves apart.
 *
 * A watch belongs to one thread's record of one configuration, and starts out zeroed. It looks at a
 * few attempts at a step, at growing and irregular gaps, and at the function calls that follow
 * each. It only reads. A probe asks an inline question, and on the rare "yes" hands over what it
 * has:
 *
 * - after an attempt's nonlinear solve or last stage: sunTimerWatchWantsAttempt;
 * - after a function call of the integrator's own that returned 0: sunTimerWatchWantsCall;
 * - as an entry point that solves returns: sunTimerWatchWantsReturn.
 *
 * The recorder calls sunTimerWatchRejection for each rejected attempt.
 *
 * Solvers may compile this header as C90 with the compiler's extensions. */
#ifndef SUNTIMER_WATCH_H
#define SUNTIMER_WATCH_H

#include "../../abi.h"
#include "views.h"

SUNTIMER_EXPORT void SUNTimer_WatchAttempt(sunTimerWatch* watch,
                                           const sunTimerAttemptView* attempt);
SUNTIMER_EXPORT void SUNTimer_WatchCall(sunTimerWatch* watch, const sunTimerCallView* call);
SUNTIMER_EXPORT void SUNTimer_WatchReturn(sunTimerWatch* watch, sunTimerApproach* approach,
                                          const sunTimerReturnView* view);
SUNTIMER_EXPORT void SUNTimer_WatchRepeatedRejection(sunTimerWatch* watch);

/* Counts the attempt, so ask once for each. */
static __inline int sunTimerWatchWantsAttempt(sunTimerWatch* watch, int converged) {
  return --watch->attempts_to_skip < 0 || !converged;
}

static __inline int sunTimerWatchWantsCall(const sunTimerWatch* watch) {
  return !watch->skips_calls;
}

/* Counts the call, which asked for the time `target`, so ask once for each. */
static __inline int sunTimerWatchWantsReturn(sunTimerApproach* approach, double target, int flag) {
  if (target != approach->target) {
    approach->target = target;
    approach->calls = 0;
    approach->next_look = SUNTIMER_CALLS_BETWEEN_LOOKS;
  }
  return ++approach->calls >= approach->next_look || flag < 0;
}

static __inline void sunTimerWatchRejection(sunTimerWatch* watch) {
  if (watch->attempts_to_skip + 1 == watch->skip_at_rejection)
    SUNTimer_WatchRepeatedRejection(watch);
  watch->skip_at_rejection = watch->attempts_to_skip;
}

#endif
