/* Cost along simulated time.
 *
 * New stretches of time get new intervals, and when the table is full the two neighbours that cost
 * least become one. Intervals so come to cost about the same, whatever the scale or direction of
 * time: they are narrow in a burst and wide where steps are long. */
#include "timeline.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

sunTimerInterval sunTimerTimelineSum(const sunTimerTimeline* timeline) {
  sunTimerInterval sum = {0};
  for (int i = 0; i < timeline->count; i++) sunTimerIntervalAdd(&sum, &timeline->intervals[i]);
  return sum;
}

/* An interval's length over its steps, unless several solves have crossed it. */
static double meanStep(const sunTimerInterval* interval) {
  if (interval->steps < 1) return 0;
  const double mean = (interval->t_end - interval->t_begin) / (double)interval->steps;
  if (mean >= interval->h_min) return fmin(mean, interval->h_max);
  return mean > interval->h_min / 2 ? interval->h_min
                                    : sqrt(interval->h_min) * sqrt(interval->h_max);
}

double sunTimerTimelineTypicalStep(const sunTimerTimeline* timeline) {
  const long long steps = sunTimerTimelineSum(timeline).steps;
  double median = 0;
  for (int i = 0; i < timeline->count; i++) {
    const double step = meanStep(&timeline->intervals[i]);
    long long shorter = 0;
    for (int j = 0; j < timeline->count; j++) {
      if (meanStep(&timeline->intervals[j]) < step) shorter += timeline->intervals[j].steps;
    }
    if (shorter <= steps / 2 && step > median) median = step;
  }
  return median;
}

/* Takes the stretch before `t`, which lies inside it, out of `rest`. */
static sunTimerInterval cutBefore(sunTimerInterval* rest, double t) {
  const double quotient = (t - rest->t_begin) / (rest->t_end - rest->t_begin);
  const double share = quotient < 1 ? quotient : 1;
  sunTimerInterval head = *rest;
  head.t_end = rest->t_begin = t;
  rest->seconds -= head.seconds *= share;
  for (int i = 0; i < SUNTIMER_SPLIT_COUNT; i++) rest->split[i] -= head.split[i] *= share;
  head.rejections = (long long)((double)rest->rejections * share + 0.5);
  rest->rejections -= head.rejections;
  head.steps = (long long)((double)rest->steps * share + 0.5);
  head.order_sum = head.steps ? rest->order_sum * ((double)head.steps / (double)rest->steps) : 0;
  rest->steps -= head.steps;
  rest->order_sum -= head.order_sum;
  if (!head.steps) head.h_min = head.h_max = 0;
  if (!rest->steps) rest->h_min = rest->h_max = 0;
  return head;
}

/* The first of the two neighbours that cost least together. */
static int cheapestPair(const sunTimerInterval* list, int count) {
  int best = 0;
  double least = list[0].seconds + list[1].seconds;
  for (int i = 1; i + 1 < count; i++) {
    const double seconds = list[i].seconds + list[i + 1].seconds;
    if (seconds < least) {
      least = seconds;
      best = i;
    }
  }
  return best;
}

/* Joins the cheapest neighbours among `count` intervals, which leaves one fewer. */
static void joinCheapest(sunTimerInterval* list, int count) {
  const int best = cheapestPair(list, count);
  sunTimerIntervalAdd(&list[best], &list[best + 1]);
  list[best].t_end = list[best + 1].t_end;
  memmove(&list[best + 1], &list[best + 2], (size_t)(count - best - 2) * sizeof *list);
}

static void insert(sunTimerTimeline* timeline, int at, const sunTimerInterval* interval) {
  sunTimerInterval* list = timeline->intervals;
  memmove(&list[at + 1], &list[at], (size_t)(timeline->count - at) * sizeof *list);
  list[at] = *interval;
  timeline->count++;
}

/* The first interval that ends after `t`, or at `t` if `closed`; the count if there is none. Time
 * moves on steadily, so this walks from the last result. */
static int search(const sunTimerTimeline* timeline, int at, double t, int closed) {
  const sunTimerInterval* list = timeline->intervals;
  if (at > timeline->count) at = (int)timeline->count;
  while (at > 0 && list[at - 1].t_end >= t) at--;
  while (at < timeline->count && (closed ? list[at].t_end < t : list[at].t_end <= t)) at++;
  return at;
}

static double endBefore(const sunTimerTimeline* timeline, int at) {
  return at > 0 ? timeline->intervals[at - 1].t_end : -DBL_MAX;
}

static double beginOf(const sunTimerTimeline* timeline, int at) {
  return at < timeline->count ? timeline->intervals[at].t_begin : DBL_MAX;
}

void sunTimerTimelineReach(const sunTimerTimeline* timeline, sunTimerCursor* cursor, double t,
                           double* low, double* high) {
  const int at = cursor->at = search(timeline, cursor->at, t, 0);
  const int inside = beginOf(timeline, at) <= t;
  *low = inside ? timeline->intervals[at].t_begin : endBefore(timeline, at);
  *high = inside ? timeline->intervals[at].t_end : beginOf(timeline, at);
}

/* Adds work to an interval, and stretches that over the gaps beside it as far as the work goes. */
static int extend(sunTimerTimeline* timeline, int at, const sunTimerInterval* work, double low,
                  double high) {
  sunTimerInterval* interval = &timeline->intervals[at];
  const double floor = endBefore(timeline, at);
  const double ceiling = beginOf(timeline, at + 1);
  if (low < interval->t_begin) interval->t_begin = low > floor ? low : floor;
  if (high > interval->t_end) interval->t_end = high < ceiling ? high : ceiling;
  sunTimerIntervalAdd(interval, work);
  return at;
}

/* Whether work that ends inside an interval should divide it, so that an easy first solve does not
 * fix the resolution. Until the table is full an interval is one step wide, and shorter steps will
 * do. After that they must lie much closer than those of all earlier solves together, and the two
 * parts must cost enough not to be joined again at once. */
static int divides(const sunTimerTimeline* timeline, const sunTimerCursor* cursor, int at,
                   const sunTimerInterval* work, double length) {
  enum { CLOSER = 4 };
  const sunTimerInterval* list = timeline->intervals;
  const sunTimerInterval* earlier = &cursor->earlier;
  const double width = earlier->t_end - earlier->t_begin;
  if (length <= 0 || 2 * length > width) return 0;
  if (timeline->count < SUNTIMER_MAX_INTERVALS) return 1;
  if ((double)work->steps <= CLOSER * (length / width) * (double)earlier->steps) return 0;
  const int pair = cheapestPair(list, SUNTIMER_MAX_INTERVALS);
  return list[at].seconds > list[pair].seconds + list[pair + 1].seconds;
}

/* Divides an interval at `t`. What earlier solves put there is shared out by length, and what the
 * present one has added since stays behind it. */
static void divide(sunTimerTimeline* timeline, const sunTimerCursor* cursor, int at, double t,
                   int forward) {
  sunTimerInterval list[SUNTIMER_MAX_INTERVALS + 1];
  const int count = (int)timeline->count;
  memcpy(list, timeline->intervals, (size_t)(at + 1) * sizeof *list);
  memcpy(&list[at + 1], &timeline->intervals[at], (size_t)(count - at) * sizeof *list);
  sunTimerInterval earlier = cursor->earlier;
  const sunTimerInterval head = cutBefore(&earlier, t);
  sunTimerInterval* ahead = &list[at + forward];
  sunTimerInterval* behind = &list[at + !forward];
  *ahead = forward ? earlier : head;
  list[at].t_end = list[at + 1].t_begin = t;
  behind->seconds -= ahead->seconds;
  for (int i = 0; i < SUNTIMER_SPLIT_COUNT; i++) behind->split[i] -= ahead->split[i];
  behind->steps -= ahead->steps;
  behind->rejections -= ahead->rejections;
  behind->order_sum -= ahead->order_sum;
  if (count == SUNTIMER_MAX_INTERVALS) {
    joinCheapest(list, count + 1);
  } else {
    timeline->count++;
  }
  memcpy(timeline->intervals, list, (size_t)timeline->count * sizeof *list);
}

int sunTimerTimelineRecord(sunTimerTimeline* timeline, sunTimerCursor* cursor,
                           const sunTimerInterval* work, double from, double to, double total) {
  sunTimerInterval* list = timeline->intervals;
  const int forward = to > from;
  const double low = forward ? from : to;
  const double high = forward ? to : from;
  const int full = timeline->count == SUNTIMER_MAX_INTERVALS;
  const int at = search(timeline, cursor->at, from, !forward);
  const double begin = beginOf(timeline, at);
  const int goes_on = cursor->inside && cursor->t == from;
  cursor->inside = 0;

  if (begin < from || (begin == from && to >= from)) {
    if (to <= begin || to >= list[at].t_end) return extend(timeline, at, work, low, high);
    if (!goes_on) cursor->earlier = list[at];
    sunTimerIntervalAdd(&list[at], work);
    if (divides(timeline, cursor, at, work, high - low)) {
      divide(timeline, cursor, at, to, forward);
      return -1;
    }
    cursor->inside = 1;
    cursor->t = to;
    return at;
  }

  if (!full) {
    const sunTimerInterval empty = {.t_begin = from, .t_end = from};
    insert(timeline, at, &empty);
    extend(timeline, at, work, low, high);
    return -1;
  }
  const int last = forward ? at - 1 : at;
  if (last >= 0 && last < timeline->count && (forward ? list[last].t_end : begin) == from &&
      list[last].seconds + work->seconds < total / SUNTIMER_MAX_INTERVALS) {
    return extend(timeline, last, work, low, high);
  }
  joinCheapest(list, (int)timeline->count--);
  sunTimerTimelineRecord(timeline, cursor, work, from, to, total);
  return -1;
}

int sunTimerTimelineAdd(sunTimerTimeline* sum, const sunTimerTimeline* part) {
  struct {
    sunTimerTimeline sides[2];
    sunTimerInterval list[4 * SUNTIMER_MAX_INTERVALS];
  }* scratch = malloc(sizeof *scratch); /* too large for a small thread's stack */
  if (!scratch) return 0;
  sunTimerTimeline* sides = scratch->sides;
  sunTimerInterval* list = scratch->list;
  sides[0] = *sum;
  sides[1] = *part;
  int next[2] = {0, 0};
  int count = 0;

  /* Takes pieces from the side that begins first, cut where the other side begins or ends. */
  while (next[0] < sides[0].count || next[1] < sides[1].count) {
    const int side =
        next[0] == sides[0].count ||
        (next[1] < sides[1].count && beginOf(&sides[1], next[1]) < beginOf(&sides[0], next[0]));
    sunTimerInterval* first = &sides[side].intervals[next[side]];
    sunTimerInterval* other = &sides[!side].intervals[next[!side]];
    const int overlaps = next[!side] < sides[!side].count && other->t_begin < first->t_end;
    const int together = overlaps && other->t_begin <= first->t_begin;
    const double end = !overlaps                     ? first->t_end
                       : !together                   ? other->t_begin
                       : other->t_end < first->t_end ? other->t_end
                                                     : first->t_end;
    list[count] = end < first->t_end ? cutBefore(first, end) : sides[side].intervals[next[side]++];
    if (together) {
      const sunTimerInterval piece =
          end < other->t_end ? cutBefore(other, end) : sides[!side].intervals[next[!side]++];
      sunTimerIntervalAdd(&list[count], &piece);
    }
    if (++count == 4 * SUNTIMER_MAX_INTERVALS) joinCheapest(list, count--);
  }
  while (count > SUNTIMER_MAX_INTERVALS) joinCheapest(list, count--);
  memcpy(sum->intervals, list, (size_t)count * sizeof *list);
  sum->count = count;
  free(scratch);
  return 1;
}
