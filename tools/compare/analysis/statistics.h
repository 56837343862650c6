/* Medians, and the rank-based interval for a ratio of times. docs/compare.md has the method. */
#ifndef SUNTIMER_STATISTICS_H
#define SUNTIMER_STATISTICS_H

#include "comparison.h"

/* The chance of calling equal distributions different, for one pair. */
#define ERROR_RATE 0.05

/* Sorts the values, of which there is at least one and none is NaN, and returns their median. */
double sortedMedian(double* values, int count);

/* The time of `other` over that of `base`, with an interval at this error rate. Where there are
 * runs enough for ERROR_RATE but not for a lower rate, the interval is the widest that they give.
 */
Ratio ratioOfTimes(const Configuration* other, const Configuration* base, double error_rate);

#endif
