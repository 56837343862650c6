/* Scans of a solver's vectors. They raise no floating-point flag that the solver has not raised. */
#ifndef SUNTIMER_WATCH_VALUES_H
#define SUNTIMER_WATCH_VALUES_H

#include "views.h"

static inline double sunTimerValueAt(const sunTimerValues* values, long long index) {
  if (values->element_size == sizeof(double)) return ((const double*)values->data)[index];
  if (values->element_size == sizeof(float)) return (double)((const float*)values->data)[index];
  return (double)((const long double*)values->data)[index];
}

/* The relative size of one rounding error. */
double sunTimerValuesRoundOff(const sunTimerValues* values);

/* The index of the first NaN or infinity, or -1. */
long long sunTimerValuesNonFinite(const sunTimerValues* values);

double sunTimerValuesLargest(const sunTimerValues* values);

/* The index of the first value above `bound` in size, or -1. */
long long sunTimerValuesAbove(const sunTimerValues* values, double bound);

/* The size of a component's correction in tolerances; 0 if the error test leaves it out. */
double sunTimerWeightedError(const sunTimerAttemptView* attempt, long long index);

/* The component with the largest of those, or -1 if all are 0 or out of reach. */
long long sunTimerWorstComponent(const sunTimerAttemptView* attempt);

#endif
