/* Whether a series shows a stiff problem. */
#ifndef SUNTIMER_WATCH_STIFFNESS_H
#define SUNTIMER_WATCH_STIFFNESS_H

#include "series.h"

/* The rate of a fast mode that the steps barely damp, or 0. */
double sunTimerSeriesStiffness(const sunTimerSeries* series);

#endif
