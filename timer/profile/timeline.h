/* Cost along simulated time, in a fixed number of intervals of about equal cost. */
#ifndef SUNTIMER_TIMELINE_H
#define SUNTIMER_TIMELINE_H

enum { SUNTIMER_MAX_INTERVALS = 64 };

/* An interval's time is split over the first three built-in timers, FEVAL, LS_SETUP and LS_SOLVE,
 * by their indices. The rest is the solver's own work and other callbacks. */
enum { SUNTIMER_SPLIT_COUNT = 3 };

/* Every member is eight bytes wide: the recorder publishes an interval word by word. */
typedef struct {
  double t_begin, t_end; /* t_begin <= t_end, also for backward integration */
  double seconds;
  double split[SUNTIMER_SPLIT_COUNT];
  long long steps, rejections;
  double h_min, h_max; /* of |h|; 0 without steps */
  double order_sum;    /* over the steps; the run file holds the mean */
} sunTimerInterval;

/* Intervals ascend and do not overlap; there may be gaps. */
typedef struct {
  long long count;
  sunTimerInterval intervals[SUNTIMER_MAX_INTERVALS];
} sunTimerTimeline;

/* Adds the work of `part` to `sum`, whose bounds stay. */
static __inline void sunTimerIntervalAdd(sunTimerInterval* sum, const sunTimerInterval* part) {
  int i;
  if (part->steps > 0) {
    if (sum->steps == 0 || part->h_min < sum->h_min) sum->h_min = part->h_min;
    if (sum->steps == 0 || part->h_max > sum->h_max) sum->h_max = part->h_max;
  }
  sum->seconds += part->seconds;
  for (i = 0; i < SUNTIMER_SPLIT_COUNT; i++) sum->split[i] += part->split[i];
  sum->steps += part->steps;
  sum->rejections += part->rejections;
  sum->order_sum += part->order_sum;
}

/* The work of all intervals. Its bounds are 0. */
sunTimerInterval sunTimerTimelineSum(const sunTimerTimeline* timeline);

/* The median step size, as far as the intervals tell it; 0 without steps. */
double sunTimerTimelineTypicalStep(const sunTimerTimeline* timeline);

/* Where the one who records has got to. It starts out zeroed. */
typedef struct {
  int at;     /* near the latest interval; searches start here */
  int inside; /* the latest work ended at `t`, inside an interval that held `earlier` before */
  double t;
  sunTimerInterval earlier;
} sunTimerCursor;

/* The bounds of the interval that holds `t`, or of the gap that does. */
void sunTimerTimelineReach(const sunTimerTimeline* timeline, sunTimerCursor* cursor, double t,
                           double* low, double* high);

/* Adds the work of steps that led from `from` to `to` to the interval in which they began. `total`
 * is the seconds in the timeline so far. Returns the one interval that changed, or -1 for many. */
int sunTimerTimelineRecord(sunTimerTimeline* timeline, sunTimerCursor* cursor,
                           const sunTimerInterval* work, double from, double to, double total);

/* Adds `part` to `sum`. Where their bounds differ, work is shared out by length. Returns false,
 * with `sum` as it was, without memory. */
int sunTimerTimelineAdd(sunTimerTimeline* sum, const sunTimerTimeline* part);

#endif
