/* Passes a call on inside a timer of the current solver. */
#ifndef SUNTIMER_PRELOAD_TIMING_H
#define SUNTIMER_PRELOAD_TIMING_H

#include "preload/loader/thunks.h"
#include "timed.h"

/* The current solver, if preloaded probes time it. */
static inline TimedSolver* timedSolver(void) {
  TimedSolver* timed = currentSolver();
  return timed && timed->kind ? timed : NULL;
}

/* Passes the call on inside a timer that has just been opened, and closes that. The members of the
 * position are saved one by one, since a wide load after a narrow store stalls the processor. */
SUNTIMER_ALWAYS_INLINE Word passOnAndClose(TimedSolver* timed, Handler pass_on, Call* call,
                                           int timer) {
  const int outer_phase = position.phase;
  position.phase = timer;
  const Word result = pass_on(call);
  sunTimerClose(&timed->suntimer, timer);
  position.solver = &timed->solver;
  position.phase = outer_phase;
  return result;
}

SUNTIMER_ALWAYS_INLINE Word timeCallBy(Handler pass_on, Call* call, int timer) {
  TimedSolver* timed = currentSolver();
  sunTimerOpen(&timed->suntimer, timer);
  return passOnAndClose(timed, pass_on, call, timer);
}

/* For a call of at most six words. */
SUNTIMER_ALWAYS_INLINE Word timeCall(Call* call, int timer) {
  return timeCallBy(forward, call, timer);
}

#endif
