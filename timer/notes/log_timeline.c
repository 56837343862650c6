/* Work that changes more of a log's timeline than one interval's sums. */
#include "log_timeline.h"

sunTimerInterval sunTimerWorkAsPart(const sunTimerWork* work) {
  sunTimerInterval part = {.seconds = (double)(int64_t)work->ticks,
                           .steps = work->steps,
                           .rejections = work->rejections,
                           .order_sum = (double)work->order_sum,
                           .h_min = work->h_min,
                           .h_max = work->h_max};
  if (!SUNTIMER_LIKELY(work->h_min <= work->h_max && work->h_max < 1e300)) {
    part.h_max = sunTimerSafeTime(work->h_max, 0);
    part.h_min = sunTimerSafeTime(work->h_min, part.h_max);
  }
  sunTimerTicks room = work->ticks;
  for (int i = 0; i < SUNTIMER_SPLIT_COUNT; i++) {
    const sunTimerTicks ticks = work->split[i] < room ? work->split[i] : room;
    part.split[i] = (double)(int64_t)ticks;
    room -= ticks;
  }
  return part;
}

void sunTimerLogAnyWork(sunTimerLog* log, const sunTimerWork* work) {
  if (!work->steps && !work->ticks) return;
  const sunTimerInterval part = sunTimerWorkAsPart(work);
  const int changed = sunTimerTimelineRecord(&log->timeline, &log->cursor, &part, work->t_from,
                                             sunTimerWorkEnd(work), log->total);
  if (changed < 0) {
    sunTimerLogShowTimeline(log);
  } else {
    sunTimerShow(sunTimerLogShownInterval(log, changed), &log->timeline.intervals[changed],
                 sizeof(sunTimerInterval));
  }
  log->total += part.seconds;
}
