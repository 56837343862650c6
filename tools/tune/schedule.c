/* Time limits, and the choice of finalists. */
#include "schedule.h"

#include <math.h>

static const double runs_in_budget = 20, least_budget = 60;

/* One run may take this many times as long as another of the same configuration, and this many
 * seconds more. */
static const double noise = 1.3, jitter = 1, solver_jitter = 0.5;

/* A small budget cannot spare so many seconds for each run that is cut off. */
static const double jitter_share = 0.02;

/* On the time that a run is expected to take. */
static const double margin = 1.1;

/* Rounds that take less than this many seconds are worth making more of. */
static const double short_round = 0.25;

/* On a busy machine a short run can take this many times as long. */
static const double bad_luck = 3;

/* The verdict recommends no smaller gain. */
static const double least_gain = 1.05;

/* Of the time left, for telling two close runs apart. */
static const double repeat_share = 0.05;

/* An error this far beyond its limit is no matter of tolerances. */
static const double wrong_excess = 300;

static const double long_run = 60, days = 2 * 24 * 3600;

double defaultBudget(double own_wall) { return fmax(runs_in_budget * own_wall, least_budget); }

double referenceLimit(double budget, double seconds_left) {
  return fmin(0.3 * budget, seconds_left);
}

/* The final needs runs of both. Until a gain is found, one of two times is provided for. */
static double reserveForFinal(double own_wall, double best_wall, double budget) {
  const double rival_wall = best_wall < own_wall ? best_wall : own_wall / 2;
  return fmin(margin * LEAST_RUNS * (own_wall + rival_wall), budget / 2);
}

Limits screeningLimits(double own_wall, Times best, int is_by_solver, double budget,
                       double seconds_left) {
  const double available = seconds_left - reserveForFinal(own_wall, best.wall, budget);
  if (available < best.wall / 2) return (Limits){0};
  if (!is_by_solver) return (Limits){.wall = fmin(noise * best.wall + jitter, available)};
  return (Limits){.solver = noise * best.measured + fmin(solver_jitter, jitter_share * budget),
                  .wall = fmin(bad_luck * (own_wall + jitter), available)};
}

int isNoSlowerAsWhole(double wall, double own_wall) { return wall <= margin * own_wall; }

int isPromising(double measured, double best) { return measured <= 1.5 * best; }

int isGain(double measured, double before) { return least_gain * measured < before; }

int isWorthRepeating(Times one, Times other, double seconds_left) {
  return one.measured < noise * other.measured && other.measured < noise * one.measured &&
         one.wall + other.wall < repeat_share * seconds_left;
}

int isWorthRepairing(double measured, double best) { return noise * measured < best; }

/* Errors fall a little more slowly than tolerances. */
double tighteningFor(double excess) {
  if (!(excess > 1 && excess < wrong_excess)) return 0;
  return pow(10, -ceil(log10(2 * excess)));
}

/* They halve their part at best. */
double timeWithKernels(double measured, double kernel_share) {
  return measured * (1 - kernel_share / 2);
}

double reserveForPruning(int parts, double wall) { return noise * parts * wall; }

int isLongRun(double seconds) { return seconds >= long_run; }

int isHopeless(Pace* pace, Progress now, double budget) {
  if (now.seconds >= 2 * pace->latest.seconds) *pace = (Pace){pace->latest, now};
  if (budget > 0) return now.seconds >= budget / 2;
  const Progress* then = &pace->earlier;
  if (!isLongRun(now.seconds) || !then->seconds || then->end != now.end) return 0;
  return fabs(now.end - now.t) * (now.seconds - then->seconds) > days * fabs(now.t - then->t);
}

/* One whose whole command is slower sets no standard, unless nothing else can win. */
static double leastMeasured(const Times* times, int count) {
  double least = INFINITY, least_of_all = INFINITY;
  for (int i = 0; i < count; i++) {
    if (isNoSlowerAsWhole(times[i].wall, times[0].wall)) least = fmin(least, times[i].measured);
    least_of_all = fmin(least_of_all, times[i].measured);
  }
  return isfinite(least) ? least : least_of_all;
}

int planSecondLook(const Times* times, int count, double seconds_left, int* is_due) {
  const double best = leastMeasured(times, count);
  double seconds = 0;
  int due_count = 0;
  for (int i = 0; i < count; i++) {
    is_due[i] = isfinite(best) && times[i].measured <= bad_luck * best;
    due_count += is_due[i];
    if (is_due[i]) seconds += times[i].wall;
  }
  const double spare = seconds_left - LEAST_RUNS * times[0].wall;
  return due_count > 1 && seconds < spare / 4 ? due_count : 0;
}

static int isAhead(const Times* one, const Times* other, double own_wall) {
  const int is_no_slower = isNoSlowerAsWhole(one->wall, own_wall);
  if (is_no_slower != isNoSlowerAsWhole(other->wall, own_wall)) return is_no_slower;
  return one->measured < other->measured;
}

/* The best that is no finalist yet and within the bound, or -1. */
static int nextFinalist(const Times* times, int count, const int* runs, double bound) {
  int next = -1;
  for (int i = 0; i < count; i++) {
    if (runs[i] || !isfinite(times[i].measured) || times[i].measured > bound) continue;
    if (next < 0 || isAhead(&times[i], &times[next], times[0].wall)) next = i;
  }
  return next;
}

/* Where the program's own solver is too dear for LEAST_RUNS, three of its runs against six of a
 * rival's still give an interval, and so do two against eight. */
static int planFewRounds(double own_wall, double rival_wall, double seconds_left, int* rival_runs) {
  static const int runs_in_round[LEAST_RUNS] = {[2] = 4, [3] = 2};
  for (int rounds = LEAST_RUNS - 1; runs_in_round[rounds]; rounds--) {
    if (margin * rounds * (own_wall + runs_in_round[rounds] * rival_wall) > seconds_left) continue;
    *rival_runs = runs_in_round[rounds];
    return rounds;
  }
  return LEAST_RUNS;
}

int planFinal(const Times* times, int count, double seconds_left, int* runs) {
  const double best = leastMeasured(times, count);
  for (int i = 0; i < count; i++) runs[i] = i == 0;

  /* A further finalist must leave each enough runs. Several are held to a stricter error rate,
   * which takes one round more. */
  int finalists = 0, last = 0;
  double round_seconds = times[0].wall;
  for (; finalists < MAX_FINALISTS; finalists++) {
    const int next = nextFinalist(times, count, runs, noise * best);
    if (next < 0) break;
    const double needed = margin * (LEAST_RUNS + 1) * (round_seconds + times[next].wall);
    if (finalists && needed > seconds_left) break;
    round_seconds += times[next].wall;
    runs[next] = 1;
    last = next;
  }
  if (!finalists) return 0;

  const double affordable = floor(seconds_left / (margin * round_seconds));
  if (affordable < LEAST_RUNS)
    return planFewRounds(times[0].wall, times[last].wall, seconds_left, &runs[last]);
  /* A wide gap needs few runs to be sure of. */
  const int wants_many = isPromising(times[0].measured, best) || round_seconds < short_round;
  return (int)fmin(affordable, wants_many ? MOST_RUNS : LEAST_RUNS + 2);
}
