/* Finds why an attempt at a step was rejected, and which component was to blame. */
#ifndef SUNTIMER_PRELOAD_REJECTIONS_H
#define SUNTIMER_PRELOAD_REJECTIONS_H

#include "timed.h"

/* For an attempt that has ended with no step. Tells the recorder, if the counters show a cause. */
void passOnRejection(TimedSolver* timed);

#endif
