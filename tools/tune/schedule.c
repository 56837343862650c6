/* Time limits, and the choice of finalists. */
#include "schedule.h"

#include <math.h>

static const double runs_in_budget = 20, least_budget = 60;

/* One run may take this many times as long as another of the same configuration, and this many
 * seconds more. */
static const double noise = 1.3, jitter = 1;

/* On a busy machine a short run can take this many times as long. */
static const double bad_luck = 3;

double defaultBudget(double own_wall) { return fmax(runs_in_budget * own_wall, least_budget); }

double referenceLimit(double budget, double seconds_left) {
  return fmin(0.3 * budget, seconds_left);
}

double screeningLimit(double own_wall, double best_wall, double budget, double seconds_left) {
  /* The final needs further runs of both, but a small budget is better spent on finding a gain. */
  const double reserve = fmin(1.1 * (LEAST_RUNS - 1) * (own_wall + best_wall), budget / 3);
  const double available = seconds_left - reserve;
  return available < best_wall / 2 ? 0 : fmin(noise * best_wall + jitter, available);
}

int isPromising(double measured, double best) { return measured <= 1.5 * best; }

static double leastMeasured(const Times* times, int count) {
  double least = INFINITY;
  for (int i = 0; i < count; i++) least = fmin(least, times[i].measured);
  return least;
}

int planSecondLook(const Times* times, int count, double seconds_left, int* is_due) {
  const double best = leastMeasured(times, count);
  double seconds = 0;
  int due_count = 0;
  for (int i = 0; i < count; i++) {
    is_due[i] = times[i].measured <= bad_luck * best;
    due_count += is_due[i];
    if (is_due[i]) seconds += times[i].wall;
  }
  const double spare = seconds_left - LEAST_RUNS * times[0].wall;
  return due_count > 1 && seconds < spare / 4 ? due_count : 0;
}

/* The fastest that has no runs yet, or -1. */
static int nextFastest(const Times* times, int count, const int* runs) {
  int next = -1;
  for (int i = 0; i < count; i++) {
    if (runs[i] || !isfinite(times[i].measured)) continue;
    if (next < 0 || times[i].measured < times[next].measured) next = i;
  }
  return next;
}

void planFinal(const Times* times, int count, double seconds_left, int* runs) {
  const double best = leastMeasured(times, count);
  for (int i = 0; i < count; i++) runs[i] = i == 0;

  /* A further finalist must leave each enough runs for an interval. */
  int finalists = 0;
  double round_seconds = times[0].wall;
  for (; finalists < MAX_FINALISTS; finalists++) {
    const int next = nextFastest(times, count, runs);
    if (next < 0 || times[next].measured > noise * best) break;
    round_seconds += times[next].wall;
    if (finalists > 0 && 1.1 * (LEAST_RUNS - 1) * round_seconds > seconds_left) break;
    runs[next] = 1;
  }

  /* A wide gap needs few runs to be sure of. */
  const int own_is_close = isPromising(times[0].measured, best);
  const int close_runs = finalists + own_is_close > 1 ? MOST_RUNS : LEAST_RUNS + 1;
  for (int i = 1; i < count; i++) runs[i] *= close_runs;
  if (finalists) runs[0] = own_is_close ? close_runs : LEAST_RUNS;
}
