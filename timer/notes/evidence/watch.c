/* Decides which attempts and calls to look at, and notes the signs in them. */
#include <math.h>

#include "watch.h"

#include "../../system/program_state.h"
#include "state.h"
#include "values.h"

enum {
  /* Attempts between inspections: the least, and else a part of all so far, so that the cost dies
   * away. They lie closer after an inspection whose component was not smooth. */
  LEAST_GAP = 64,
  QUIET_GAP_PART = 3,
  CLOSE_GAP_PART = 16,
  MOST_ATTEMPTS_TO_WAIT = 16,    /* some probes see the error only of rejected attempts */
  ALL_COMPONENTS = -1,           /* a series then follows a mix of them */
  ATTEMPTS_BEFORE_SEEKING = 200, /* a shorter solve gets no finding on its steps */
  ATTEMPTS_PER_FAILURE = 10,     /* from here on, failed iterations bound the steps */
  CALLS_AFTER_FAILURE = 8,
  CALLS_AFTER_NON_FINITE = 64,
  CALLS_WITHOUT_TIME = 1000 /* such a solver has no attempts that could raise a suspicion */
};

static const double huge_state = 1e100; /* beyond any model's units, and short of an overflow */

/* A retry begins where the last attempt did, to this part of its step, and is at most so long. */
static const double same_start = 0.01, retry_length = 0.6;
/* Even at order 1 such a retry has 0.36 of the error. */
static const double persistent_error = 0.7;
/* An error below this part of the tolerance allows a step twice as long, even at order 5. */
static const double small_error = 0.01;
/* Of the largest error: the part that still weighs in the norm, and the part that would allow steps
 * three times as long at order 5. */
static const double near_error = 1.0 / 30, notable_error = 1e-3;
static const double at_limit = 0.01; /* of a step; solvers stay a little short of a limit */
static const int high_order = 3;     /* from here on BDF is not stable for every decaying mode */

/* Sets the numbers that the inline questions read. */
static void plan(sunTimerWatch* watch) {
  sunTimerWatchState* state = watch->state;
  state->attempts += state->skip_then - watch->attempts_to_skip;
  const int wants_next =
      state->wants_retry || state->attempts_to_wait || (state->followed && state->asks_algebraic);
  const long long skip = wants_next ? 0 : state->next_inspection - state->attempts - 1;
  watch->skip_at_rejection += skip - watch->attempts_to_skip;
  watch->attempts_to_skip = skip;
  state->skip_then = skip;
  watch->skips_calls = !state->followed && !state->calls_to_check;
}

static void checkCalls(sunTimerWatchState* state, int count) {
  if (state->calls_to_check < count) state->calls_to_check = count;
}

/* Holds an attempt against the last one from the same start. On a shorter step the error of a
 * differential equation shrinks, whatever its function does. */
static void compareRetry(sunTimerWatchState* state, const sunTimerAttemptView* attempt,
                         long long worst) {
  const sunTimerLook last = state->last;
  sunTimerLook* look = &state->last;
  *look = (sunTimerLook){.solver = attempt->solver,
                         .start = attempt->t - attempt->h,
                         .h = fabs(attempt->h),
                         .error = sunTimerWeightedError(attempt, worst)};
  if (last.solver != look->solver || !isless(look->h, retry_length * last.h) ||
      !islessequal(fabs(look->start - last.start), same_start * last.h)) {
    return;
  }
  look->retries = last.retries + 1;
  if (look->retries < 2) return;
  sunTimerWatchNoteEvent(state, SUNTIMER_SIGN_REPEATED_REJECTION, look->start, worst, look->error);
  if (isgreater(look->error, persistent_error * last.error)) {
    sunTimerWatchNoteEvent(state, SUNTIMER_SIGN_PERSISTENT_ERROR, look->start, worst, look->error);
  }
}

static void lookAtTrouble(sunTimerWatchState* state, const sunTimerAttemptView* attempt) {
  if (!attempt->converged) checkCalls(state, CALLS_AFTER_FAILURE);
  if (sunTimerValuesNonFinite(&attempt->correction) >= 0) {
    sunTimerWatchNoteEvent(state, SUNTIMER_SIGN_NON_FINITE_STEP, attempt->t, -1, 0);
    checkCalls(state, CALLS_AFTER_NON_FINITE);
    return;
  }
  const long long worst = sunTimerWorstComponent(attempt);
  if (!attempt->converged)
    sunTimerWatchNoteEvent(state, SUNTIMER_SIGN_NEWTON_FAILURE, attempt->t, worst, 0);
  if (worst >= 0) compareRetry(state, attempt, worst);
}

static void noteInspected(sunTimerWatchState* state, sunTimerSignKind kind, long long component,
                          double value) {
  sunTimerSign sign = state->inspection;
  sign.component = component;
  sign.value = value;
  sunTimerWatchNote(state, kind, sign);
}

/* From half to one and a half of its mean, so that no rhythm can hide in the gaps. */
static long long drawGap(sunTimerWatchState* state, int part) {
  const long long mean =
      state->last_inspection / part > LEAST_GAP ? state->last_inspection / part : LEAST_GAP;
  state->random = state->random * 1664525U + 1013904223U;
  return mean / 2 + mean * (long long)(state->random >> 24) / 256;
}

/* One rough inspection must not stand for a long gap, so it counts for a short one and ends this
 * one.
 */
static void lookCloser(sunTimerWatchState* state) {
  const long long gap = drawGap(state, CLOSE_GAP_PART);
  if (state->inspection.count > 3 * gap) state->inspection.count = 3 * gap;
  state->next_inspection = state->last_inspection + gap;
}

static void noteStiffness(sunTimerWatchState* state) {
  const double rate = sunTimerSeriesStiffness(&state->series);
  if (rate > 0) noteInspected(state, SUNTIMER_SIGN_STIFF, state->inspection.component, rate);
}

static int isJump(sunTimerSignKind kind) {
  return kind == SUNTIMER_SIGN_JUMP || kind == SUNTIMER_SIGN_CROSSING;
}

/* Nothing else of a component that did not bound the step is of interest. */
static void noteJump(sunTimerWatchState* state) {
  double size = 0;
  const sunTimerSignKind kind = sunTimerSeriesBehaviour(&state->series, &size);
  if (!isJump(kind)) return;
  lookCloser(state);
  noteInspected(state, kind, state->inspection.component, size);
}

static void endSeries(sunTimerWatchState* state) {
  const long long component = state->inspection.component;
  state->followed = NULL;
  if (state->series.call_count < SUNTIMER_SERIES_LENGTH / 4) return;
  if (state->follows_roughest) {
    noteJump(state);
    return;
  }
  if (sunTimerSubsetIsAtRest(&state->subset, state->series.h))
    noteInspected(state, SUNTIMER_SIGN_AT_REST, -1, state->subset.settled_at);
  if (component == ALL_COMPONENTS) {
    noteStiffness(state);
    return;
  }
  double value = 0;
  const sunTimerSignKind kind = sunTimerSeriesBehaviour(&state->series, &value);
  const int jumps = isJump(kind);
  if (jumps) state->seeks_roughest = 0;
  if (!jumps) noteStiffness(state);
  if (state->error_is_small && !jumps) return; /* it did not bound the step */
  if (kind != SUNTIMER_SIGN_SMOOTH) lookCloser(state);
  noteInspected(state, kind, component, value);
  if (state->asks_algebraic && sunTimerSeriesLooksAlgebraic(&state->series)) {
    noteInspected(state, SUNTIMER_SIGN_LOOKS_ALGEBRAIC, component, 0);
  }
}

/* The error does not lead to a switch where it cannot be seen, or where the iteration fails at the
 * switch and the steps that pass are far too short for any error. */
static int mayMissSwitch(const sunTimerWatchState* state, long long component) {
  const long long failures = state->signs[SUNTIMER_SIGN_NEWTON_FAILURE].count;
  if (state->attempts < ATTEMPTS_BEFORE_SEEKING || state->series.residual) return 0;
  return component == ALL_COMPONENTS || ATTEMPTS_PER_FAILURE * failures >= state->attempts;
}

static void followRoughest(sunTimerWatchState* state, const void* solver) {
  const sunTimerSubset* subset = &state->subset;
  state->seeks_roughest = 0;
  if (!subset->has_weights || !(subset->largest_change > 0)) return;
  state->followed = solver;
  state->follows_roughest = 1;
  state->inspection.component = subset->indices[subset->roughest];
  state->series.tolerance = 1 / subset->weights[subset->roughest];
  state->series.call_count = 0;
}

static void startSeries(sunTimerWatchState* state, const sunTimerAttemptView* attempt,
                        long long component, double tolerance) {
  state->followed = attempt->solver;
  state->inspection.component = component;
  state->asks_algebraic = 0;
  state->predicted_residual = -1;
  state->series.residual = attempt->residual;
  state->series.tolerance = tolerance;
  state->series.h = attempt->h;
  state->series.call_count = 0;
  state->series.attempt_count = 0;
  state->follows_roughest = 0;
  state->seeks_roughest = mayMissSwitch(state, component);
  sunTimerSubsetWeigh(&state->subset, attempt);
}

/* Notes how large the error is and who bears it, and starts the series of the worst component. */
static void inspectError(sunTimerWatchState* state, const sunTimerAttemptView* attempt,
                         long long worst) {
  const long long count = attempt->correction.length;
  const int kinds_known = attempt->differential.length == count;
  const double largest = sunTimerWeightedError(attempt, worst);
  const double tolerance = 1 / sunTimerValueAt(&attempt->weights, worst);
  double squares = 0;
  long long near = 0, notable = 0, notable_differential = 0;
  for (long long i = 0; i < count; i++) {
    const double error = sunTimerWeightedError(attempt, i);
    squares += error * error;
    near += error > near_error * largest;
    if (!(error > notable_error * largest)) continue;
    notable++;
    notable_differential += kinds_known && sunTimerValueAt(&attempt->differential, i) != 0;
  }
  state->error_is_small = sqrt(squares / (double)count) < small_error;
  if (state->error_is_small) {
    noteInspected(state, SUNTIMER_SIGN_SMALL_ERROR, -1, 0);
  } else {
    if (2 * near <= count) noteInspected(state, SUNTIMER_SIGN_FEW_LIMIT, worst, tolerance);
    if (kinds_known && !notable_differential)
      noteInspected(state, SUNTIMER_SIGN_ALGEBRAIC, worst, 0);
  }

  startSeries(state, attempt, worst, tolerance);
  state->asks_algebraic = attempt->residual && !kinds_known && 2 * notable <= count;
}

static void inspect(sunTimerWatchState* state, const sunTimerAttemptView* attempt, long long now) {
  const double h = fabs(attempt->h);
  if (state->followed) endSeries(state);
  state->inspection = (sunTimerSign){.count = now - state->last_inspection, .t = attempt->t};
  noteInspected(state, SUNTIMER_SIGN_WATCHED, -1, 0);
  state->is_backward = attempt->h < 0;
  state->has_end = attempt->has_stop_time || attempt->output_time != 0;
  state->end = attempt->has_stop_time ? attempt->stop_time : attempt->output_time;
  if (attempt->max_step > 0 && h >= (1 - at_limit) * attempt->max_step) {
    noteInspected(state, SUNTIMER_SIGN_AT_MAX_STEP, -1, attempt->max_step);
  } else if (attempt->has_stop_time && fabs(attempt->t - attempt->stop_time) <= at_limit * h) {
    noteInspected(state, SUNTIMER_SIGN_AT_STOP_TIME, -1, h);
  }
  if (attempt->order >= high_order)
    noteInspected(state, SUNTIMER_SIGN_HIGH_ORDER, -1, attempt->order);
  state->attempts_to_wait = MOST_ATTEMPTS_TO_WAIT;
  checkCalls(state, 1);
  state->last_inspection = now;
  state->next_inspection = now + drawGap(state, QUIET_GAP_PART);
}

static void completeInspection(sunTimerWatchState* state, const sunTimerAttemptView* attempt) {
  state->attempts_to_wait--;
  if (attempt->correction.length == 0 || attempt->weights.length == 0) {
    if (!state->attempts_to_wait) startSeries(state, attempt, ALL_COMPONENTS, NAN);
    return;
  }
  state->attempts_to_wait = 0;
  const long long worst = sunTimerWorstComponent(attempt);
  if (worst >= 0) {
    inspectError(state, attempt, worst);
  } else if (attempt->converged && sunTimerValuesNonFinite(&attempt->correction) < 0) {
    noteInspected(state, SUNTIMER_SIGN_SMALL_ERROR, -1, 0);
  }
}

static void addAttempt(sunTimerWatchState* state, const sunTimerAttemptView* attempt) {
  sunTimerSeries* series = &state->series;
  if (attempt->converged && state->predicted_residual >= 0 &&
      state->inspection.component < attempt->correction.length) {
    series->attempts[series->attempt_count++] = (sunTimerSeriesAttempt){
        .h = attempt->h,
        .residual = state->predicted_residual,
        .correction = sunTimerValueAt(&attempt->correction, state->inspection.component)};
  }
  state->predicted_residual = -1;
}

void SUNTimer_WatchAttempt(sunTimerWatch* watch, const sunTimerAttemptView* attempt) {
  sunTimerWatchState* state = sunTimerWatchStateOf(watch);
  if (!state) return;
  const long long now = state->attempts + state->skip_then - watch->attempts_to_skip;
  if (!attempt->converged || state->wants_retry) lookAtTrouble(state, attempt);
  state->wants_retry = 0;
  if (isgreater(attempt->h, 0.0)) state->forward_solver = attempt->solver;
  if (state->followed == attempt->solver && state->asks_algebraic) addAttempt(state, attempt);
  if (now >= state->next_inspection || state->attempts_to_wait) {
    sunTimerProgramState kept;
    sunTimerKeep(&kept);
    if (now >= state->next_inspection) inspect(state, attempt, now);
    completeInspection(state, attempt);
    sunTimerRestore(&kept);
  }
  plan(watch);
}

void SUNTimer_WatchRepeatedRejection(sunTimerWatch* watch) {
  if (!watch->state) return;
  watch->state->wants_retry = 1;
  plan(watch);
}

static void checkForGrowth(sunTimerWatchState* state, const sunTimerCallView* call) {
  const long long at = sunTimerValuesAbove(&call->state, huge_state);
  if (at < 0) return;
  const double value = sunTimerValueAt(&call->state, at);
  if (isfinite(value)) sunTimerWatchNoteEvent(state, SUNTIMER_SIGN_HUGE_STATE, call->t, at, value);
}

/* Only a function that was given finite values is to blame for its result. */
static void checkCall(sunTimerWatchState* state, const sunTimerCallView* call) {
  state->calls_to_check--;
  if (!state->starts_huge) checkForGrowth(state, call);
  const long long at = sunTimerValuesNonFinite(&call->result);
  if (at < 0) return;
  if (sunTimerValuesNonFinite(&call->state) >= 0) {
    sunTimerWatchNoteEvent(state, SUNTIMER_SIGN_NON_FINITE_STATE, call->t, -1, 0);
  } else {
    sunTimerWatchNoteEvent(state, SUNTIMER_SIGN_NON_FINITE_RESULT, call->t, at,
                           sunTimerValueAt(&call->result, at));
  }
}

static sunTimerSeriesCall followedPart(const sunTimerWatchState* state,
                                       const sunTimerCallView* call) {
  const long long component = state->inspection.component;
  sunTimerSeriesCall part = {.t = call->t};
  if (component == ALL_COMPONENTS) {
    sunTimerProgramState kept;
    sunTimerKeep(&kept);
    part.state = sunTimerSubsetMixed(&state->subset, &call->state);
    part.result = sunTimerSubsetMixed(&state->subset, &call->result);
    sunTimerRestore(&kept);
  } else {
    part.state = sunTimerValueAt(&call->state, component);
    part.result = sunTimerValueAt(&call->result, component);
  }
  return part;
}

static void followSubset(sunTimerWatchState* state, const sunTimerCallView* call) {
  sunTimerProgramState kept;
  sunTimerKeep(&kept);
  sunTimerSubsetFollow(&state->subset, call);
  if (state->followed)
    state->series.largest_state =
        fmax(state->series.largest_state, sunTimerSubsetLargest(&state->subset, &call->state));
  sunTimerRestore(&kept);
}

static void compareSubset(sunTimerWatchState* state, const sunTimerCallView* call) {
  sunTimerProgramState kept;
  sunTimerKeep(&kept);
  sunTimerSubsetCompare(&state->subset, &call->result, state->series.call_count == 0);
  sunTimerRestore(&kept);
}

static void addCall(sunTimerWatch* watch, const sunTimerCallView* call) {
  sunTimerWatchState* state = watch->state;
  sunTimerSeries* series = &state->series;
  const long long component = state->inspection.component;
  if (!call->state.length || component >= call->state.length ||
      call->result.length != call->state.length) {
    state->followed = NULL;
    return;
  }
  if (series->call_count == 0) {
    series->round_off = sunTimerValuesRoundOff(&call->state);
    if (!state->follows_roughest) followSubset(state, call);
  }
  if (state->seeks_roughest) compareSubset(state, call);
  if (state->asks_algebraic && state->predicted_residual < 0) {
    state->predicted_residual = sunTimerValuesLargest(&call->result);
  }
  series->calls[series->call_count++] = followedPart(state, call);
  if (series->call_count < SUNTIMER_SERIES_LENGTH) return;
  sunTimerProgramState kept;
  sunTimerKeep(&kept);
  endSeries(state);
  if (state->seeks_roughest) followRoughest(state, call->solver);
  sunTimerRestore(&kept);
  plan(watch);
}

static void lookAtFirstCall(sunTimerWatchState* state, const sunTimerCallView* call) {
  state->has_seen_call = 1;
  state->starts_huge = sunTimerValuesAbove(&call->state, huge_state) >= 0;
  if (isnan(call->t)) {
    checkCalls(state, CALLS_WITHOUT_TIME);
  } else {
    followSubset(state, call);
  }
  for (int kind = SUNTIMER_SIGN_SERIAL_VECTOR; kind < SUNTIMER_SIGN_COUNT; kind++) {
    const unsigned trait = 1U << (kind - SUNTIMER_SIGN_SERIAL_VECTOR);
    if (call->traits & trait) sunTimerWatchNoteEvent(state, (sunTimerSignKind)kind, NAN, -1, 0);
  }
}

void SUNTimer_WatchCall(sunTimerWatch* watch, const sunTimerCallView* call) {
  sunTimerWatchState* state = sunTimerWatchStateOf(watch);
  if (!state) return;
  if (!state->has_seen_call) lookAtFirstCall(state, call);
  if (state->calls_to_check) checkCall(state, call);
  if (state->followed == call->solver && !call->secondary) addCall(watch, call);
  watch->skips_calls = !state->followed && !state->calls_to_check;
}
