/* Where along simulated time a solver's cost gathers. */
#include "dearest.h"

#include <math.h>
#include <string.h>

#include "figures.h"

/* A burst is this many times as dense as an even run, holds this share of the attempts, and has so
 * many of them. */
static const double burst_density = 4, burst_share = 0.2, burst_attempts = 100;

static double attemptsOf(const sunTimerInterval* interval) {
  return (double)interval->steps + (double)interval->rejections;
}

static sunTimerInterval sum(const sunTimerTimeline* timeline, int first, int last) {
  sunTimerInterval total = timeline->intervals[first];
  for (int i = first + 1; i <= last; i++) sunTimerIntervalAdd(&total, &timeline->intervals[i]);
  total.t_end = timeline->intervals[last].t_end;
  return total;
}

/* The decades of time since the start that `part` covers after the first interval. */
static double decadesOf(const sunTimerTimeline* timeline, const sunTimerInterval* part) {
  double start = timeline->intervals[0].t_begin;
  double from = fmax(part->t_begin, timeline->intervals[0].t_end) - start;
  return from > 0 && part->t_end - start > from ? log10((part->t_end - start) / from) : 0;
}

static double spanOf(const sunTimerInterval* part, const sunTimerInterval* whole) {
  return sunTimerShare(part->t_end - part->t_begin, whole->t_end - whole->t_begin);
}

/* Finds the run with the largest sum of cost - density * width, and returns that sum. */
static double densest(const double* cost, const double* width, int count, double density,
                      int* first, int* last) {
  double best = -HUGE_VAL, running = 0;
  for (int i = 0, from = 0; i < count; i++) {
    if (running <= 0) {
      running = 0;
      from = i;
    }
    running += cost[i] - density * width[i];
    if (running > best) {
      best = running;
      *first = from;
      *last = i;
    }
  }
  return best;
}

int sunTimerFindDearest(const sunTimerTimeline* timeline, sunTimerDearest* dearest) {
  double cost[SUNTIMER_MAX_INTERVALS], width[SUNTIMER_MAX_INTERVALS];
  double off_linear = 0, off_logarithmic = 0;
  int count = (int)timeline->count;
  memset(dearest, 0, sizeof *dearest);
  if (count < 1) return 0;
  const sunTimerInterval* whole = &dearest->whole;
  dearest->whole = sum(timeline, 0, count - 1);
  if (!(attemptsOf(whole) > 0 && whole->t_end > whole->t_begin)) return 0;

  double decades = decadesOf(timeline, whole);
  dearest->whole_decades = decades >= 2.5 && isfinite(decades) ? decades : 0;
  for (int i = 0; i < count; i++) {
    const sunTimerInterval* interval = &timeline->intervals[i];
    cost[i] = sunTimerShare(attemptsOf(interval), attemptsOf(whole));
    double linear = spanOf(interval, whole);
    double logarithmic = sunTimerShare(decadesOf(timeline, interval), dearest->whole_decades);
    width[i] = fmax(linear, logarithmic);
    if (i == 0 && dearest->whole_decades > 0) { /* that axis gives it no left end to judge by */
      logarithmic = cost[i];
      width[i] = 1;
    }
    off_linear += fabs(cost[i] - linear);
    off_logarithmic += fabs(cost[i] - logarithmic);
  }
  dearest->logarithmic = dearest->whole_decades > 0 && off_logarithmic < off_linear;

  double excess = densest(cost, width, count, burst_density, &dearest->first, &dearest->last);
  dearest->part = sum(timeline, dearest->first, dearest->last);
  dearest->burst = excess > 0 && attemptsOf(&dearest->part) >=
                                     fmax(burst_share * attemptsOf(whole), burst_attempts);
  if (!dearest->burst) {
    densest(cost, width, count, 1, &dearest->first, &dearest->last);
    dearest->part = sum(timeline, dearest->first, dearest->last);
  }
  dearest->share = sunTimerShare(attemptsOf(&dearest->part), attemptsOf(whole));
  dearest->span = spanOf(&dearest->part, whole);
  dearest->decades = decadesOf(timeline, &dearest->part);
  return 1;
}
