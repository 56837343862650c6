/* Tells a jump, noise and ringing from the smooth course of a component. */
#include "series.h"

#include <math.h>

/* What call `k` shows of a jump: the change of a slope, or a residual itself.
 */
static double changeAt(const sunTimerSeries* series, int k) {
  const sunTimerSeriesCall* call = &series->calls[k];
  return series->residual ? call->result : call->result - call[-1].result;
}

/* Whether changes of this size stand apart from all others, go both ways, and keep their size
 * while the distance between the states does not. No continuous function does the last. */
static int isJump(const sunTimerSeries* series, double size) {
  int up = 0, down = 0, others = 0;
  double nearest = HUGE_VAL, farthest = 0;
  for (int k = 1; k < series->call_count; k++) {
    const double change = changeAt(series, k);
    if (fabs(fabs(change) - size) > 0.05 * size) {
      others += fabs(change) > 0.2 * size;
      continue;
    }
    const double distance = fabs(series->calls[k].state - series->calls[k - 1].state);
    nearest = fmin(nearest, distance);
    farthest = fmax(farthest, distance);
    up += change > 0;
    down += change < 0;
  }
  return up >= 2 && down >= 2 && 2 * others <= up + down && farthest > 2 * nearest &&
         (series->residual || nearest < 100 * series->tolerance);
}

/* Whether time alone tells the two sides of a jump apart. The solution then crosses it once, and
 * only the solver's attempts go back and forth. A series may span a few such jumps. */
static int isCrossedOnce(const sunTimerSeries* series, double size) {
  int crossings = 0, reversals = 0;
  double last_sense = 0;
  for (int k = 1; k < series->call_count; k++) {
    const double change = changeAt(series, k);
    if (fabs(change) < 0.5 * size) continue;
    const double sense = change * (series->calls[k].t - series->calls[k - 1].t);
    if (crossings > 0 && sense * last_sense <= 0) reversals++;
    crossings++;
    last_sense = sense;
  }
  return !series->residual && 4 * reversals <= crossings;
}

/* The size of a jump that is crossed back and forth, or 0. Few changes can be larger than it. */
static double jumpOf(const sunTimerSeries* series) {
  double below = HUGE_VAL;
  for (int tries = 0; tries < 4; tries++) {
    double size = 0;
    for (int k = 1; k < series->call_count; k++) {
      const double change = fabs(changeAt(series, k));
      if (change > size && change < below) size = change;
    }
    if (size > 0 && isJump(series, size)) return size;
    below = 0.95 * size;
  }
  return 0;
}

static double largestChange(const sunTimerSeries* series) {
  double largest = 0;
  for (int k = 1; k < series->call_count; k++) {
    largest = fmax(largest, fabs(series->calls[k].result - series->calls[k - 1].result));
  }
  return largest;
}

/* Whether a change of the result is lost in the other results, or its effect in the state. */
static int isRoundOff(const sunTimerSeries* series, double change) {
  const double few = 1000 * series->round_off;
  if (series->residual) return change < few * series->largest_state;
  return change < few * series->largest_result ||
         change * fabs(series->h) < few * series->largest_state / 100;
}

/* The component's course over the calls that no later one has gone back on. */
typedef struct {
  int steps;
  double span, lowest, highest;
  double motion; /* in a step, in tolerances */
  double turns;  /* in a step: how often the slope changes from rising to falling or back */
} Course;

static Course courseOf(const sunTimerSeries* series) {
  const sunTimerSeriesCall* kept[SUNTIMER_SERIES_LENGTH] = {series->calls};
  int count = 0;
  for (int k = 0; k < series->call_count; k++) {
    const sunTimerSeriesCall* call = &series->calls[k];
    while (count > 0 && (call->t - kept[count - 1]->t) * series->h <= 0) count--;
    kept[count++] = call;
  }
  Course course = {.steps = count - 1, .lowest = kept[0]->state, .highest = kept[0]->state};
  double slope = 0, bend = 0;
  for (int k = 1; k < count; k++) {
    const double move = kept[k]->state - kept[k - 1]->state, length = kept[k]->t - kept[k - 1]->t;
    const double next_slope = series->residual ? move / length : kept[k]->result;
    if (k > 1 && next_slope != slope) {
      course.turns += (next_slope - slope) * bend < 0 ? 1.0 / course.steps : 0;
      bend = copysign(1, next_slope - slope);
    }
    slope = next_slope;
    course.lowest = fmin(course.lowest, kept[k]->state);
    course.highest = fmax(course.highest, kept[k]->state);
    course.span += fabs(length);
    course.motion += fabs(move) / series->tolerance / course.steps;
  }
  return course;
}

sunTimerSignKind sunTimerSeriesBehaviour(const sunTimerSeries* series, double* value) {
  const double jump = jumpOf(series);
  *value = jump;
  if (jump > 0 && !isRoundOff(series, jump))
    return isCrossedOnce(series, jump) ? SUNTIMER_SIGN_CROSSING : SUNTIMER_SIGN_JUMP;
  *value = series->tolerance;
  const double own_round_off = series->round_off * fabs(series->calls[0].state);
  if (jump > 0 || series->tolerance < 10 * own_round_off) return SUNTIMER_SIGN_ROUND_OFF;

  /* A step that accuracy bounds moves a component by very many tolerances. Random numbers turn at
   * two in three places, and an oscillation twice in a period. */
  const Course course = courseOf(series);
  if (course.steps < 12 || course.motion > 100) return SUNTIMER_SIGN_SMOOTH;
  if (course.turns < 0.1) return SUNTIMER_SIGN_SMOOTH;
  if (isRoundOff(series, largestChange(series))) return SUNTIMER_SIGN_ROUND_OFF;
  /* At a loose tolerance the solution's own course is as rough, but not as small. */
  if (course.highest - course.lowest > 0.02 * series->largest_state) return SUNTIMER_SIGN_SMOOTH;
  if (course.turns > 0.45) return course.motion < 10 ? SUNTIMER_SIGN_NOISE : SUNTIMER_SIGN_SMOOTH;
  *value = 2 * course.span / (course.turns * course.steps);
  return SUNTIMER_SIGN_RINGING;
}

/* A correction e leaves a residual of about (c / h + a) * e, where c is the weight of the
 * component's derivative. So the gain, residual over correction, is free of h only if c is 0. Where
 * h hardly varies, all that shows is that c is far below 1. */
int sunTimerSeriesLooksAlgebraic(const sunTimerSeries* series) {
  double count = 0, mean_h = 0, mean_gain = 0, h_squares = 0, gain_squares = 0, products = 0;
  for (int i = 0; i < series->attempt_count; i++) {
    const sunTimerSeriesAttempt* attempt = &series->attempts[i];
    const double h = log(fabs(attempt->h));
    const double gain = log(attempt->residual / fabs(attempt->correction));
    if (!isfinite(h) || !isfinite(gain)) continue;
    count++;
    const double h_off = h - mean_h, gain_off = gain - mean_gain;
    mean_h += h_off / count;
    mean_gain += gain_off / count;
    h_squares += h_off * (h - mean_h);
    gain_squares += gain_off * (gain - mean_gain);
    products += h_off * (gain - mean_gain);
  }
  if (count < 8) return 0;
  const int h_varies = h_squares > 0.04 * count;
  const int fits_a_line = h_varies && gain_squares - products * products / h_squares < 0.04 * count;
  if (fits_a_line) return products / h_squares > -0.3;
  return mean_gain + mean_h < log(0.05);
}
