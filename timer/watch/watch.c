/* Decides which attempts and calls to look at, and notes the signs in them. */
#include <errno.h>
#include <fenv.h>
#include <math.h>

#include "watch.h"

#include "state.h"
#include "stiffness.h"
#include "values.h"

enum {
  /* Attempts between samples: the least, and else a part of all so far, so that the cost dies away.
   * They lie closer after a sample whose component was not smooth. */
  LEAST_GAP = 64,
  QUIET_GAP_PART = 3,
  CLOSE_GAP_PART = 16,
  MOST_ATTEMPTS_TO_WAIT = 16, /* some probes see the error only of rejected attempts */
  ALL_COMPONENTS = -1,        /* a series then follows a mix of them */
  CALLS_AFTER_FAILURE = 8,
  CALLS_AFTER_NON_FINITE = 64,
  CALLS_WITHOUT_TIME = 1000 /* such a solver has no attempts that could raise a suspicion */
};

static const double huge_state = 1e100; /* beyond any model's units, and short of an overflow */

/* Sets the numbers that the inline questions read. */
static void plan(sunTimerWatch* watch) {
  sunTimerWatchState* state = watch->state;
  state->attempts += state->skip_then - watch->attempts_to_skip;
  const int wants_next =
      state->wants_retry || state->attempts_to_wait || (state->followed && state->asks_algebraic);
  const long long skip = wants_next ? 0 : state->next_sample - state->attempts - 1;
  watch->skip_at_rejection += skip - watch->attempts_to_skip;
  watch->attempts_to_skip = skip;
  state->skip_then = skip;
  watch->skips_calls = !state->followed && !state->calls_to_check;
}

static void noteEvent(sunTimerWatchState* state, sunTimerSignKind kind, double t,
                      long long component, double value) {
  sunTimerWatchNote(state, kind,
                    (sunTimerSign){.count = 1, .t = t, .component = component, .value = value});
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
  if (last.solver != look->solver || !isless(look->h, 0.6 * last.h) ||
      !islessequal(fabs(look->start - last.start), 0.01 * last.h)) {
    return;
  }
  look->retries = last.retries + 1;
  if (look->retries < 2) return;
  noteEvent(state, SUNTIMER_SIGN_REPEATED_REJECTION, look->start, worst, look->error);
  if (isgreater(look->error, 0.7 * last.error)) {
    noteEvent(state, SUNTIMER_SIGN_PERSISTENT_ERROR, look->start, worst, look->error);
  }
}

static void lookAtTrouble(sunTimerWatchState* state, const sunTimerAttemptView* attempt) {
  if (!attempt->converged) checkCalls(state, CALLS_AFTER_FAILURE);
  if (sunTimerValuesNonFinite(&attempt->correction) >= 0) {
    noteEvent(state, SUNTIMER_SIGN_NON_FINITE_STEP, attempt->t, -1, 0);
    checkCalls(state, CALLS_AFTER_NON_FINITE);
    return;
  }
  const long long worst = sunTimerWorstComponent(attempt);
  if (!attempt->converged) noteEvent(state, SUNTIMER_SIGN_NEWTON_FAILURE, attempt->t, worst, 0);
  if (worst >= 0) compareRetry(state, attempt, worst);
}

static void noteSample(sunTimerWatchState* state, sunTimerSignKind kind, long long component,
                       double value) {
  sunTimerSign sign = state->sample;
  sign.component = component;
  sign.value = value;
  sunTimerWatchNote(state, kind, sign);
}

/* From half to one and a half of its mean, so that no rhythm can hide in the gaps. */
static long long drawGap(sunTimerWatchState* state, int part) {
  const long long mean =
      state->last_sample / part > LEAST_GAP ? state->last_sample / part : LEAST_GAP;
  state->random = state->random * 1664525U + 1013904223U;
  return mean / 2 + mean * (long long)(state->random >> 24) / 256;
}

/* One rough sample must not stand for a long gap, so it counts for a short one and ends this one.
 */
static void lookCloser(sunTimerWatchState* state) {
  const long long gap = drawGap(state, CLOSE_GAP_PART);
  if (state->sample.count > 3 * gap) state->sample.count = 3 * gap;
  state->next_sample = state->last_sample + gap;
}

static void noteStiffness(sunTimerWatchState* state) {
  const double rate = sunTimerSeriesStiffness(&state->series);
  if (rate > 0) noteSample(state, SUNTIMER_SIGN_STIFF, state->sample.component, rate);
}

static void endSeries(sunTimerWatchState* state) {
  const long long component = state->sample.component;
  state->followed = NULL;
  if (state->series.call_count < SUNTIMER_SERIES_LENGTH / 4) return;
  if (component == ALL_COMPONENTS) {
    noteStiffness(state);
    return;
  }
  double value = 0;
  const sunTimerSignKind kind = sunTimerSeriesBehaviour(&state->series, &value);
  const int jumps = kind == SUNTIMER_SIGN_JUMP || kind == SUNTIMER_SIGN_CROSSING;
  if (!jumps) noteStiffness(state);
  if (state->error_is_small && !jumps) return; /* it did not bound the step */
  if (kind != SUNTIMER_SIGN_SMOOTH) lookCloser(state);
  noteSample(state, kind, component, value);
  if (state->asks_algebraic && sunTimerSeriesLooksAlgebraic(&state->series)) {
    noteSample(state, SUNTIMER_SIGN_LOOKS_ALGEBRAIC, component, 0);
  }
}

static void startSeries(sunTimerWatchState* state, const sunTimerAttemptView* attempt,
                        long long component, double tolerance) {
  state->followed = attempt->solver;
  state->sample.component = component;
  state->asks_algebraic = 0;
  state->predicted_residual = -1;
  state->series.residual = attempt->residual;
  state->series.tolerance = tolerance;
  state->series.h = attempt->h;
  state->series.call_count = 0;
  state->series.attempt_count = 0;
}

/* Notes how large the error is and who bears it, and starts the series of the worst component. */
static void sampleError(sunTimerWatchState* state, const sunTimerAttemptView* attempt,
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
    near += error > largest / 30;
    if (!(error > largest / 1000))
      continue; /* at order 5, it would allow steps three times as long */
    notable++;
    notable_differential += kinds_known && sunTimerValueAt(&attempt->differential, i) != 0;
  }
  state->error_is_small = sqrt(squares / (double)count) < 0.01;
  if (state->error_is_small) {
    noteSample(state, SUNTIMER_SIGN_SMALL_ERROR, -1, 0);
  } else {
    if (2 * near <= count) noteSample(state, SUNTIMER_SIGN_FEW_LIMIT, worst, tolerance);
    if (kinds_known && !notable_differential) noteSample(state, SUNTIMER_SIGN_ALGEBRAIC, worst, 0);
  }

  startSeries(state, attempt, worst, tolerance);
  state->asks_algebraic = attempt->residual && !kinds_known && 2 * notable <= count;
}

static void sample(sunTimerWatchState* state, const sunTimerAttemptView* attempt, long long now) {
  const double h = fabs(attempt->h);
  if (state->followed) endSeries(state);
  state->sample = (sunTimerSign){.count = now - state->last_sample, .t = attempt->t};
  noteSample(state, SUNTIMER_SIGN_SAMPLED, -1, 0);
  if (attempt->max_step > 0 && h >= 0.99 * attempt->max_step) {
    noteSample(state, SUNTIMER_SIGN_AT_MAX_STEP, -1, attempt->max_step);
  } else if (attempt->has_stop_time && fabs(attempt->t - attempt->stop_time) <= 0.01 * h) {
    noteSample(state, SUNTIMER_SIGN_AT_STOP_TIME, -1, h);
  }
  if (attempt->order >= 3) noteSample(state, SUNTIMER_SIGN_HIGH_ORDER, -1, attempt->order);
  state->attempts_to_wait = MOST_ATTEMPTS_TO_WAIT;
  checkCalls(state, 1);
  state->last_sample = now;
  state->next_sample = now + drawGap(state, QUIET_GAP_PART);
}

static void completeSample(sunTimerWatchState* state, const sunTimerAttemptView* attempt) {
  state->attempts_to_wait--;
  if (attempt->correction.length == 0 || attempt->weights.length == 0) {
    if (!state->attempts_to_wait) startSeries(state, attempt, ALL_COMPONENTS, NAN);
    return;
  }
  state->attempts_to_wait = 0;
  const long long worst = sunTimerWorstComponent(attempt);
  if (worst >= 0) {
    sampleError(state, attempt, worst);
  } else if (attempt->converged && sunTimerValuesNonFinite(&attempt->correction) < 0) {
    noteSample(state, SUNTIMER_SIGN_SMALL_ERROR, -1, 0);
  }
}

/* The program's floating-point flags and errno, kept from arithmetic that may overflow or trap. */
typedef struct {
  fenv_t floating_point;
  int error;
} Kept;

static void keep(Kept* kept) {
  kept->error = errno;
  (void)feholdexcept(&kept->floating_point);
}

static void restore(const Kept* kept) {
  (void)fesetenv(&kept->floating_point);
  errno = kept->error;
}

static void addAttempt(sunTimerWatchState* state, const sunTimerAttemptView* attempt) {
  sunTimerSeries* series = &state->series;
  if (attempt->converged && state->predicted_residual >= 0 &&
      state->sample.component < attempt->correction.length) {
    series->attempts[series->attempt_count++] = (sunTimerSeriesAttempt){
        .h = attempt->h,
        .residual = state->predicted_residual,
        .correction = sunTimerValueAt(&attempt->correction, state->sample.component)};
  }
  state->predicted_residual = -1;
}

void SUNTimer_WatchAttempt(sunTimerWatch* watch, const sunTimerAttemptView* attempt) {
  sunTimerWatchState* state = sunTimerWatchStateOf(watch);
  if (!state) return;
  const long long now = state->attempts + state->skip_then - watch->attempts_to_skip;
  if (!attempt->converged || state->wants_retry) lookAtTrouble(state, attempt);
  state->wants_retry = 0;
  if (state->followed == attempt->solver && state->asks_algebraic) addAttempt(state, attempt);
  if (now >= state->next_sample || state->attempts_to_wait) {
    Kept kept;
    keep(&kept);
    if (now >= state->next_sample) sample(state, attempt, now);
    completeSample(state, attempt);
    restore(&kept);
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
  if (isfinite(value)) noteEvent(state, SUNTIMER_SIGN_HUGE_STATE, call->t, at, value);
}

/* Only a function that was given finite values is to blame for its result. */
static void checkCall(sunTimerWatchState* state, const sunTimerCallView* call) {
  state->calls_to_check--;
  if (!state->starts_huge) checkForGrowth(state, call);
  const long long at = sunTimerValuesNonFinite(&call->result);
  if (at < 0) return;
  if (sunTimerValuesNonFinite(&call->state) >= 0) {
    noteEvent(state, SUNTIMER_SIGN_NON_FINITE_STATE, call->t, -1, 0);
  } else {
    noteEvent(state, SUNTIMER_SIGN_NON_FINITE_RESULT, call->t, at,
              sunTimerValueAt(&call->result, at));
  }
}

static sunTimerSeriesCall followedPart(const sunTimerCallView* call, long long component) {
  sunTimerSeriesCall part = {.t = call->t};
  if (component == ALL_COMPONENTS) {
    Kept kept;
    keep(&kept);
    part.state = sunTimerValuesMixed(&call->state);
    part.result = sunTimerValuesMixed(&call->result);
    restore(&kept);
  } else {
    part.state = sunTimerValueAt(&call->state, component);
    part.result = sunTimerValueAt(&call->result, component);
  }
  return part;
}

static void addCall(sunTimerWatch* watch, const sunTimerCallView* call) {
  sunTimerWatchState* state = watch->state;
  sunTimerSeries* series = &state->series;
  const long long component = state->sample.component;
  if (!call->state.length || component >= call->state.length || component >= call->result.length) {
    state->followed = NULL;
    return;
  }
  if (series->call_count == 0) {
    series->round_off = sunTimerValuesRoundOff(&call->state);
    series->largest_state = fmax(series->largest_state, sunTimerValuesLargest(&call->state));
    series->largest_result = sunTimerValuesLargest(&call->result);
  }
  if (state->asks_algebraic && state->predicted_residual < 0) {
    state->predicted_residual = sunTimerValuesLargest(&call->result);
  }
  series->calls[series->call_count++] = followedPart(call, component);
  if (series->call_count < SUNTIMER_SERIES_LENGTH) return;
  Kept kept;
  keep(&kept);
  endSeries(state);
  restore(&kept);
  plan(watch);
}

static void lookAtFirstCall(sunTimerWatchState* state, const sunTimerCallView* call) {
  state->has_seen_call = 1;
  state->starts_huge = sunTimerValuesAbove(&call->state, huge_state) >= 0;
  if (isnan(call->t)) checkCalls(state, CALLS_WITHOUT_TIME);
  for (int kind = SUNTIMER_SIGN_SERIAL_VECTOR; kind < SUNTIMER_SIGN_COUNT; kind++) {
    const unsigned trait = 1U << (kind - SUNTIMER_SIGN_SERIAL_VECTOR);
    if (call->traits & trait) noteEvent(state, (sunTimerSignKind)kind, NAN, -1, 0);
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
