/* Notes how a call of an entry point has ended: where it failed, or that the program stops. */
#include <math.h>

#include "../../system/program_state.h"
#include "state.h"
#include "values.h"
#include "watch.h"

static const double same_step = 0.01;  /* relative; solvers round their smallest step a little */
static const double few_roundings = 4; /* solvers refuse a span of up to this many round-offs */

/* Residuals below this are as good as solved, whatever their unit: iterations stop near it. */
static const double least_residual = 1e-5;
enum {
  DECADES = 64,
  /* A line search sees the sum of squares, in which a thousandth counts for nothing. Residuals of
   * one unit fill the decades between their extremes. */
  LEAST_EMPTY_DECADES = 2,
  LEAST_SPREAD_DECADES = 4
};

/* Notes the largest scaled residual and its ratio to the smallest, if they fall into groups. */
static void noteUnevenResiduals(sunTimerWatchState* state, const sunTimerReturnView* view) {
  char is_filled[DECADES] = {0};
  double smallest = HUGE_VAL, largest = 0;
  long long largest_at = -1;
  if (view->residual.length != view->residual_scale.length) return;
  for (long long i = 0; i < view->residual.length; i++) {
    const double size =
        fabs(sunTimerValueAt(&view->residual, i) * sunTimerValueAt(&view->residual_scale, i));
    if (!isfinite(size) || size < least_residual) continue;
    is_filled[(int)fmin(log10(size / least_residual), DECADES - 1)] = 1;
    smallest = fmin(smallest, size);
    if (size > largest) largest_at = i;
    largest = fmax(largest, size);
  }
  int widest_gap = 0;
  for (int decade = 0, last = -1; decade < DECADES; decade++) {
    if (!is_filled[decade]) continue;
    if (last >= 0 && decade - last - 1 > widest_gap) widest_gap = decade - last - 1;
    last = decade;
  }
  if (widest_gap >= LEAST_EMPTY_DECADES && log10(largest / smallest) >= LEAST_SPREAD_DECADES) {
    sunTimerWatchNoteEvent(state, SUNTIMER_SIGN_UNEVEN_RESIDUALS, view->t, largest_at,
                           largest / smallest);
  }
}

static void noteFailure(sunTimerWatchState* state, const sunTimerApproach* approach,
                        const sunTimerReturnView* view) {
  const double target = approach->target, span = target - view->t;
  const double round_off = few_roundings * view->round_off * fmax(fabs(target), fabs(view->t));
  const int runs_backward = view->h < 0 || (view->steps == 0 && span < 0);
  if (view->min_step > 0 && fabs(fabs(view->h) - view->min_step) <= same_step * view->min_step)
    sunTimerWatchNoteEvent(state, SUNTIMER_SIGN_FAILED_AT_MIN_STEP, view->t, -1, view->min_step);
  if (fabs(span) <= round_off) {
    sunTimerWatchNoteEvent(state, SUNTIMER_SIGN_TARGET_TOO_CLOSE, view->t, -1, target);
  } else if (runs_backward && state->forward_solver == view->solver) {
    sunTimerWatchNoteEvent(state, SUNTIMER_SIGN_FAILED_BACKWARD, view->t, -1, target);
  } else if (view->steps > 0 && approach->calls == 1 && span * view->h < 0) {
    /* In later calls for one step each, solvers ignore the time that is asked for. */
    sunTimerWatchNoteEvent(state, SUNTIMER_SIGN_TARGET_PASSED, view->t, -1, target);
  }
  noteUnevenResiduals(state, view);
}

/* Whether it is a digit followed by zeros, as limits are that people choose. */
static int isRound(long number) {
  while (number >= 10 && number % 10 == 0) number /= 10;
  return number < 10;
}

/* Nothing tells that a call was the program's last. So it counts as stopped after a round number of
 * calls short of its target, and that is taken back if it goes on for two more. One more is what a
 * loop takes whose test is `>` and not `>=`. */
static void followApproach(sunTimerWatchState* state, sunTimerApproach* approach,
                           const sunTimerReturnView* view) {
  const int was_restarted = view->steps < approach->calls;
  if (was_restarted) {
    approach->calls = view->steps;
    approach->counts_as_stopped = 0;
  }
  const long beyond = approach->calls % SUNTIMER_CALLS_BETWEEN_LOOKS;
  const int is_short = (approach->target - view->t) * view->h > 0;
  if (approach->calls == SUNTIMER_CALLS_BETWEEN_LOOKS)
    sunTimerWatchNoteEvent(state, SUNTIMER_SIGN_LONG_APPROACH, view->t, -1, approach->target);
  if (beyond == 0) {
    approach->counts_as_stopped = approach->calls > 0 && is_short && isRound(approach->calls);
    if (approach->counts_as_stopped) {
      sunTimerWatchNoteEvent(state, SUNTIMER_SIGN_STOPPED_SHORT, view->t, -1,
                             (double)approach->calls);
    }
  } else if (approach->counts_as_stopped && (beyond > 1 || !is_short)) {
    approach->counts_as_stopped = 0;
    sunTimerWatchTakeBack(state, SUNTIMER_SIGN_STOPPED_SHORT);
  }
  approach->next_look =
      approach->calls + (approach->counts_as_stopped ? 1 : SUNTIMER_CALLS_BETWEEN_LOOKS - beyond);
}

void SUNTimer_WatchReturn(sunTimerWatch* watch, sunTimerApproach* approach,
                          const sunTimerReturnView* view) {
  sunTimerWatchState* state = sunTimerWatchStateOf(watch);
  if (!state) return;
  sunTimerProgramState kept;
  sunTimerKeep(&kept);
  if (view->failed) {
    noteFailure(state, approach, view);
  } else {
    followApproach(state, approach, view);
  }
  sunTimerRestore(&kept);
}
