/* The metric tree of a CUBE file. */
#ifndef SUNTIMER_CUBE_METRICS_H
#define SUNTIMER_CUBE_METRICS_H

#include "cube_mapping.h"

/* Where a metric's values come from. */
typedef struct {
  int timer;           /* for seconds: the built-in timer, or -1 for all the time */
  const char* counter; /* for a count: the solvers' counter, or NULL for visits */
} sunTimerCubeOrigin;

/* Fills the metrics of the mapping's `cube`. Returns their origins, which the caller frees as it
 * does the metrics, or NULL without memory. `chains` gets, for each path, the built-in timer whose
 * metric is the deepest to hold its self time, or -1. */
sunTimerCubeOrigin* sunTimerCubeMapMetrics(sunTimerCubeMapping* mapping, int* chains);

/* Whether the metric of `inner` is that of `outer` or lies below it. -1 stands for `time`. */
int sunTimerCubeWithin(int inner, int outer);

#endif
