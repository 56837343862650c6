/* Where along simulated time a solver's cost gathers. */
#ifndef SUNTIMER_DEAREST_H
#define SUNTIMER_DEAREST_H

#include "timeline.h"

typedef struct {
  sunTimerInterval whole; /* the sum of the timeline */
  int logarithmic;        /* cost is more even over the logarithm of the time since the start */
  double whole_decades;   /* from the end of the first interval on; 0 if too few to matter */

  int first, last;       /* the dearest run of intervals */
  sunTimerInterval part; /* their sum */
  double share;          /* of all attempts at a step */
  double span, decades;  /* their share of the simulated time, and their decades */
  int burst;             /* dense on a linear and on a logarithmic axis, and large */
} sunTimerDearest;

/* The dearest is the run of intervals whose share of the attempts at a step most exceeds its share
 * of the axis. Seconds do not count, since they gather wherever the system stalls the process. An
 * interval's share of the axis is the larger of its linear and its logarithmic one: a solution that
 * slows down over decades is no burst at its start. Returns false if there is nothing to compare.
 */
int sunTimerFindDearest(const sunTimerTimeline* timeline, sunTimerDearest* dearest);

#endif
