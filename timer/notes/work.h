/* The unit in which a recorder hands steps to a log. */
#ifndef SUNTIMER_WORK_H
#define SUNTIMER_WORK_H

#include "../profile/timeline.h"
#include "../system/counter.h"

/* Steps that go on the timeline together. Every member is eight bytes wide: it is published word by
 * word. */
typedef struct {
  double t_from, t;
  double h_min, h_max;
  long long steps, rejections, order_sum;
  sunTimerTicks ticks;
  sunTimerTicks split[SUNTIMER_SPLIT_COUNT];
} sunTimerWork;

#endif
