/* Scans of a solver's vectors. */
#include "values.h"

#include <float.h>
#include <math.h>

#include "../../system/atomic.h"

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

long long sunTimerValuesAbove(const sunTimerValues* values, double bound) {
  for (long long i = 0; i < values->length; i++) {
    if (isgreater(fabs(sunTimerValueAt(values, i)), bound)) return i;
  }
  return -1;
}

double sunTimerWeightedError(const sunTimerAttemptView* attempt, long long index) {
  if (attempt->algebraic_untested && index < attempt->differential.length &&
      sunTimerValueAt(&attempt->differential, index) == 0) {
    return 0;
  }
  return fabs(sunTimerValueAt(&attempt->correction, index) *
              sunTimerValueAt(&attempt->weights, index));
}

/* The usual case of the next function. */
static long long largestProduct(const double* errors, const double* weights, long long length) {
  long long worst = -1;
  double largest = 0;
  for (long long i = 0; i < length; i++) {
    /* In a loop of its own, no comparison has to wait for the one before it. */
    while (i < length && !isgreater(fabs(errors[i] * weights[i]), largest)) i++;
    if (i == length) break;
    largest = fabs(errors[i] * weights[i]);
    worst = i;
  }
  return worst;
}

SUNTIMER_HOT long long sunTimerWorstComponent(const sunTimerAttemptView* attempt) {
  const sunTimerValues* correction = &attempt->correction;
  if (attempt->weights.length != correction->length) return -1;
  if (correction->element_size == sizeof(double) && !attempt->algebraic_untested)
    return largestProduct(correction->data, attempt->weights.data, correction->length);
  long long worst = -1;
  double largest = 0;
  for (long long i = 0; i < correction->length; i++) {
    const double error = sunTimerWeightedError(attempt, i);
    if (isgreater(error, largest)) {
      largest = error;
      worst = i;
    }
  }
  return worst;
}
