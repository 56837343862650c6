/* Scans of a solver's vectors. */
#include "values.h"

#include <float.h>
#include <math.h>

double sunTimerValuesRoundOff(const sunTimerValues* values) {
  return values->element_size == sizeof(float) ? (double)FLT_EPSILON : DBL_EPSILON;
}

long long sunTimerValuesNonFinite(const sunTimerValues* values) {
  for (long long i = 0; i < values->length; i++) {
    if (!isfinite(sunTimerValueAt(values, i))) return i;
  }
  return -1;
}

double sunTimerValuesLargest(const sunTimerValues* values) {
  double largest = 0;
  for (long long i = 0; i < values->length; i++) {
    const double size = fabs(sunTimerValueAt(values, i));
    if (isgreater(size, largest)) largest = size;
  }
  return largest;
}

double sunTimerWeightedError(const sunTimerAttemptView* attempt, long long index) {
  if (attempt->algebraic_untested && index < attempt->differential.length &&
      sunTimerValueAt(&attempt->differential, index) == 0) {
    return 0;
  }
  return fabs(sunTimerValueAt(&attempt->correction, index) *
              sunTimerValueAt(&attempt->weights, index));
}

long long sunTimerWorstComponent(const sunTimerAttemptView* attempt) {
  if (attempt->weights.length != attempt->correction.length) return -1;
  long long worst = -1;
  double largest = 0;
  for (long long i = 0; i < attempt->correction.length; i++) {
    const double error = sunTimerWeightedError(attempt, i);
    if (isgreater(error, largest)) {
      largest = error;
      worst = i;
    }
  }
  return worst;
}
