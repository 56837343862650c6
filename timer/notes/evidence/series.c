/* Tells a jump, noise and ringing from the smooth course of a component. */
#include "series.h"

#include <math.h>

/* Two changes are of one size within this part of it, and one below the next part is none. Over a
 * few tiny steps, the smooth terms of a function move by less. */
static const double same_size = 0.05, no_change = 0.2;
/* A switch that holds a component is crossed within so many of its tolerances. */
static const double switch_width = 100;
/* No smooth function keeps the solver in a cycle of two calls whose size is as steady as this. */
static const double locked_size = 1e-3;
/* A few operations lose so many round-offs of a result, and a step so many of a state. */
static const double result_roundings = 1000, state_roundings = 10;

/* A step that accuracy bounds moves a component by very many tolerances, and noise by a few. */
static const double smooth_motion = 100, noise_motion = 10;
/* Turns in a step. Random numbers have two in three, and an oscillation two in a period. */
static const double smooth_turns = 0.1, noise_turns = 0.45;
/* At a loose tolerance the solution's own course is rough too, but spans more of its size. */
static const double small_range = 0.02;

/* Logarithms vary notably from this variance on, which is a scatter of a fifth. */
static const double notable_variance = 0.04;
/* The gain of a differential component goes with the power -1 of the step, and an algebraic one's
 * with the power 0. Gain times step is then near 1, or far below it. */
static const double least_algebraic_power = -0.3, most_algebraic_weight = 0.05;

enum {
  LEAST_STEPS = 12, /* for a count of turns to mean anything */
  MOST_GRAINS = 8,  /* in one change; with more, a grid cannot be told from none */
  LEAST_ATTEMPTS = 8
};

/* What call `k` shows of a jump: the change of a slope, or a residual itself. */
static double changeAt(const sunTimerSeries* series, int k) {
  const sunTimerSeriesCall* call = &series->calls[k];
  return series->residual ? call->result : call->result - call[-1].result;
}

static double moveAt(const sunTimerSeries* series, int k) {
  return fabs(series->calls[k].state - series->calls[k - 1].state);
}

/* The part of that move which the slopes at its ends do not account for. A fast mode that rides on
 * a moving solution leaves the same part each time. */
static double swerveAt(const sunTimerSeries* series, int k) {
  const sunTimerSeriesCall* call = &series->calls[k];
  const double slope = series->residual ? 0 : (call->result + call[-1].result) / 2;
  return fabs(call->state - call[-1].state - slope * (call->t - call[-1].t));
}

/* Whether the slope stayed as it was over a move of the state by at least `distance`. */
static int isLevelOver(const sunTimerSeries* series, double size, double distance) {
  for (int k = 1; k < series->call_count && !series->residual; k++) {
    if (fabs(changeAt(series, k)) < locked_size * size && moveAt(series, k) >= distance) return 1;
  }
  return 0;
}

/* Whether each step is one call, and turns the slope round by this size. */
static int isLockedCycle(const sunTimerSeries* series, double size) {
  int turns = 0;
  for (int k = 1; k < series->call_count && !series->residual; k++) {
    const sunTimerSeriesCall* call = &series->calls[k];
    const int is_turn = fabs(fabs(changeAt(series, k)) - size) <= locked_size * size;
    if (is_turn && (call->t == call[-1].t || moveAt(series, k) > noise_motion * series->tolerance))
      return 0;
    turns += is_turn;
  }
  return 4 * turns > 3 * SUNTIMER_SERIES_LENGTH;
}

/* Whether changes of this size stand apart from all others, go both ways, and are no slope times
 * the distance between the states: they keep their size while the distance does not, or stay away
 * over about as long a distance, or hold the solver in a cycle. */
static int isJump(const sunTimerSeries* series, double size) {
  int up = 0, down = 0, others = 0;
  double nearest = HUGE_VAL, farthest = 0, least_swerve = HUGE_VAL, most_swerve = 0;
  for (int k = 1; k < series->call_count; k++) {
    const double change = changeAt(series, k);
    if (fabs(fabs(change) - size) > same_size * size) {
      others += fabs(change) > no_change * size;
      if (3 * others > series->call_count) return 0; /* too few are left to outweigh them */
      continue;
    }
    const double distance = moveAt(series, k);
    nearest = fmin(nearest, distance);
    farthest = fmax(farthest, distance);
    least_swerve = fmin(least_swerve, swerveAt(series, k));
    most_swerve = fmax(most_swerve, swerveAt(series, k));
    up += change > 0;
    down += change < 0;
  }
  if (up < 2 || down < 2 || 2 * others > up + down) return 0;
  if (!series->residual && !(nearest < switch_width * series->tolerance)) return 0;
  if (farthest > 2 * nearest && most_swerve > 2 * least_swerve) return 1;
  return (nearest > 0 && isLevelOver(series, size, nearest / 2)) || isLockedCycle(series, size);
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
    below = (1 - same_size) * size;
  }
  return 0;
}

/* The first residual of an attempt is mostly the error of its prediction. */
static int showsFunction(const sunTimerSeries* series, int k) {
  return !series->residual || series->calls[k].t == series->calls[k - 1].t;
}

static double largestChange(const sunTimerSeries* series) {
  double largest = 0;
  for (int k = 1; k < series->call_count; k++) {
    if (showsFunction(series, k)) largest = fmax(largest, fabs(changeAt(series, k)));
  }
  return largest;
}

/* Whether a change is lost in the component's own result, or its effect in its state. A residual
 * may have any unit, so its effect is not known. */
static int isLost(const sunTimerSeries* series, double change) {
  const sunTimerSeriesCall* first = series->calls;
  if (change < result_roundings * series->round_off * fabs(first->result)) return 1;
  return !series->residual &&
         change * fabs(series->h) < state_roundings * series->round_off * fabs(first->state);
}

/* Whether the function goes up and down among levels that lie `grain` apart, and among more than
 * the two of a switch. A residual shows only the change since the iteration before. */
static int liesOnGrid(const sunTimerSeries* series, double grain) {
  int on = 0, off = 0, has_third_level = 0;
  double level = 0, second_level = 0;
  for (int k = 1; k < series->call_count; k++) {
    const double grains = changeAt(series, k) / grain;
    if (!showsFunction(series, k) || !(fabs(grains) >= no_change)) continue;
    if (fabs(grains - round(grains)) > same_size) {
      off++;
      if (5 * off > series->call_count) return 0; /* too few are left to outweigh them */
      continue;
    }
    on++;
    level = series->residual ? fabs(round(grains)) : level + round(grains);
    if (second_level == 0) second_level = level;
    has_third_level |= level != 0 && level != second_level;
  }
  return on >= LEAST_STEPS && 4 * off <= on && has_third_level;
}

/* Where large terms cancel, what is left is a few of their last bits. */
static int isGrainy(const sunTimerSeries* series) {
  const double largest = largestChange(series);
  for (int grains = 1; grains <= MOST_GRAINS && isnormal(largest); grains++) {
    if (liesOnGrid(series, largest / grains)) return !isCrossedOnce(series, largest / grains);
  }
  return 0;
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
  const int is_grainy = isGrainy(series);
  *value = jump;
  if (jump > 0 && !is_grainy && !isLost(series, jump))
    return isCrossedOnce(series, jump) ? SUNTIMER_SIGN_CROSSING : SUNTIMER_SIGN_JUMP;
  *value = series->tolerance;
  const double own_round_off = series->round_off * fabs(series->calls[0].state);
  if (jump > 0 || is_grainy || series->tolerance < state_roundings * own_round_off)
    return SUNTIMER_SIGN_ROUND_OFF;

  const Course course = courseOf(series);
  if (course.steps < LEAST_STEPS || course.motion > smooth_motion) return SUNTIMER_SIGN_SMOOTH;
  if (course.turns < smooth_turns) return SUNTIMER_SIGN_SMOOTH;
  if (isLost(series, largestChange(series))) return SUNTIMER_SIGN_ROUND_OFF;
  if ((course.highest - course.lowest) / series->tolerance > small_range * series->largest_state)
    return SUNTIMER_SIGN_SMOOTH;
  if (course.turns > noise_turns)
    return course.motion < noise_motion ? SUNTIMER_SIGN_NOISE : SUNTIMER_SIGN_SMOOTH;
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
  if (count < LEAST_ATTEMPTS) return 0;
  const int h_varies = h_squares > notable_variance * count;
  const int fits_a_line =
      h_varies && gain_squares - products * products / h_squares < notable_variance * count;
  if (fits_a_line) return products / h_squares > least_algebraic_power;
  return mean_gain + mean_h < log(most_algebraic_weight);
}
