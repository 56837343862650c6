/* How work gets on a log's timeline. When solves repeat, each of their steps may be an interval of
 * its own, so the usual case is inline. */
#ifndef SUNTIMER_LOG_TIMELINE_H
#define SUNTIMER_LOG_TIMELINE_H

#include <math.h>
#include <stddef.h>

#include "log.h"

/* A time that arithmetic is safe with. */
static inline double sunTimerSafeTime(double t, double otherwise) {
  return SUNTIMER_LESS(fabs(t), 1e300) ? t : otherwise;
}

static inline double sunTimerWorkEnd(const sunTimerWork* work) {
  return sunTimerSafeTime(work->t, work->t_from);
}

/* The work as a part of a timeline, without bounds. */
sunTimerInterval sunTimerWorkAsPart(const sunTimerWork* work);

/* Puts any work on the timeline. */
void sunTimerLogAnyWork(sunTimerLog* log, const sunTimerWork* work);

/* Whether work that goes forwards from `t` belongs to this interval. */
SUNTIMER_ALWAYS_INLINE int sunTimerIntervalHolds(const sunTimerInterval* interval, double t) {
  return SUNTIMER_LIKELY(interval->t_begin <= t) &&
         SUNTIMER_LIKELY(SUNTIMER_LESS(t, interval->t_end));
}

/* Whether the work only adds to the sums of the interval at the cursor: it begins there and reaches
 * the end, with no gap beyond to stretch it over, and with step sizes that have been seen. */
SUNTIMER_ALWAYS_INLINE int sunTimerLogOnlyAdds(const sunTimerLog* log,
                                               const sunTimerInterval* interval,
                                               const sunTimerWork* work) {
  const long long intervals_left = log->timeline.count - log->cursor.at;
  if (SUNTIMER_UNLIKELY(intervals_left < 1) || !sunTimerIntervalHolds(interval, work->t_from))
    return 0;
  if (SUNTIMER_LIKELY(intervals_left > 1)) {
    if (!sunTimerSameBits(interval[1].t_begin, interval->t_end)) return 0;
    if (SUNTIMER_UNLIKELY(!isgreaterequal(work->t, interval->t_end))) return 0;
  } else if (!sunTimerSameBits(work->t, interval->t_end)) {
    return 0;
  }
  return SUNTIMER_LIKELY(work->h_min >= interval->h_min) &&
         SUNTIMER_LIKELY(work->h_max <= interval->h_max) &&
         SUNTIMER_LIKELY(work->split[0] + work->split[1] + work->split[2] <= work->ticks);
}

/* Adds to one member of an interval, and to its copy for snapshots. */
#define SUNTIMER_ADD_SHOWN(interval, shown, member, amount)                                        \
  do {                                                                                             \
    (interval)->member += (amount);                                                                \
    sunTimerShow((shown) + offsetof(sunTimerInterval, member) / sizeof(uint64_t),                  \
                 &(interval)->member, sizeof(uint64_t));                                           \
  } while (0)

/* Where snapshots read the interval with this index. */
static inline uint64_t* sunTimerLogShownInterval(sunTimerLog* log, int at) {
  const size_t offset = offsetof(sunTimerTimeline, intervals) + at * sizeof(sunTimerInterval);
  return log->shown_timeline + offset / sizeof(uint64_t);
}

/* Puts work on the timeline. */
SUNTIMER_ALWAYS_INLINE void sunTimerLogWork(sunTimerLog* log, const sunTimerWork* work) {
  sunTimerInterval* interval = &log->timeline.intervals[log->cursor.at];
  if (!sunTimerLogOnlyAdds(log, interval, work)) {
    sunTimerLogAnyWork(log, work);
    return;
  }
  uint64_t* shown = sunTimerLogShownInterval(log, log->cursor.at);
  const double ticks = (double)(int64_t)work->ticks;
  SUNTIMER_ADD_SHOWN(interval, shown, seconds, ticks);
  SUNTIMER_ADD_SHOWN(interval, shown, split[0], (double)(int64_t)work->split[0]);
  SUNTIMER_ADD_SHOWN(interval, shown, split[1], (double)(int64_t)work->split[1]);
  SUNTIMER_ADD_SHOWN(interval, shown, split[2], (double)(int64_t)work->split[2]);
  SUNTIMER_ADD_SHOWN(interval, shown, steps, work->steps);
  SUNTIMER_ADD_SHOWN(interval, shown, order_sum, (double)work->order_sum);
  if (SUNTIMER_UNLIKELY(work->rejections))
    SUNTIMER_ADD_SHOWN(interval, shown, rejections, work->rejections);
  log->cursor.inside = 0;
  log->total += ticks;
}

/* Sets the bounds within which steps from `t` on belong together, and returns the ticks for which
 * they may wait. */
SUNTIMER_ALWAYS_INLINE sunTimerTicks sunTimerLogReach(sunTimerLog* log, double t, double* low,
                                                      double* high) {
  /* After the last interval comes the next solve's first. */
  const int next = log->cursor.at + 1 < log->timeline.count ? log->cursor.at + 1 : 0;
  const sunTimerInterval* interval = &log->timeline.intervals[next];
  if (SUNTIMER_LIKELY(log->timeline.count) && sunTimerIntervalHolds(interval, t)) {
    log->cursor.at = next;
    *low = interval->t_begin;
    *high = interval->t_end;
  } else {
    sunTimerTimelineReach(&log->timeline, &log->cursor, t, low, high);
  }
  if (log->timeline.count < SUNTIMER_MAX_INTERVALS) return 0;
  /* A batch costs at most half of what an interval should. */
  const double half = log->total / (2 * SUNTIMER_MAX_INTERVALS);
  return half > (double)SUNTIMER_MAX_LAG ? SUNTIMER_MAX_LAG : (sunTimerTicks)(int64_t)half;
}

#endif
