/* Takes the smooth course out of a series, and looks for a fast mode in the rest. */
#include "stiffness.h"

#include <math.h>

enum { TERMS = 4 }; /* of a cubic */

static double dot(const double* a, const double* b, int count) {
  double sum = 0;
  for (int k = 0; k < count; k++) sum += a[k] * b[k];
  return sum;
}

static void removePart(double* values, const double* unit, int count) {
  const double part = dot(values, unit, count);
  for (int k = 0; k < count; k++) values[k] -= part * unit[k];
}

/* How far the states and the results lie from their best cubics in t. */
typedef struct {
  double state, result; /* root mean squares */
  double correlation;
} Scatter;

/* Of one call in `stride`. All NaN if those have too few times. */
static Scatter scatterOf(const sunTimerSeries* series, int stride) {
  const sunTimerSeriesCall* calls = series->calls;
  const int count = series->call_count / stride;
  double states[SUNTIMER_SERIES_LENGTH], results[SUNTIMER_SERIES_LENGTH];
  double terms[TERMS][SUNTIMER_SERIES_LENGTH]; /* orthonormal polynomials at the calls' times */
  for (int k = 0; k < count; k++) {
    states[k] = calls[k * stride].state - calls[0].state;
    results[k] = calls[k * stride].result - calls[0].result;
  }
  for (int degree = 0; degree < TERMS; degree++) {
    double* term = terms[degree];
    for (int k = 0; k < count; k++) {
      term[k] = degree ? terms[degree - 1][k] * (calls[k * stride].t - calls[0].t) / series->h : 1;
    }
    for (int lower = 0; lower < degree; lower++) removePart(term, terms[lower], count);
    const double length = sqrt(dot(term, term, count));
    if (!(length > 1e-6)) return (Scatter){NAN, NAN, NAN};
    for (int k = 0; k < count; k++) term[k] /= length;
    removePart(states, term, count);
    removePart(results, term, count);
  }
  const double state = sqrt(dot(states, states, count) / count);
  const double result = sqrt(dot(results, results, count) / count);
  return (Scatter){.state = state,
                   .result = result,
                   .correlation = dot(states, results, count) / count / state / result};
}

/* Whether a few of the calls already show that the states scatter by more than `bound`. No cubic
 * leaves a smaller sum of squares over all calls than the best one does over some. */
static int surelyScatters(const sunTimerSeries* series, double bound) {
  enum { STRIDE = 8 };
  const int count = series->call_count / STRIDE;
  if (count <= TERMS) return 0;
  return scatterOf(series, STRIDE).state * sqrt((double)count / series->call_count) > bound;
}

/* Where accuracy bounds the steps, no cubic fits a dozen of them to within a few tolerances. A fast
 * mode that the method barely damps scatters the state, and the slope by its rate times as much: in
 * the opposite sense if the mode decays. Without a tolerance, only such a mode is sure. */
double sunTimerSeriesStiffness(const sunTimerSeries* series) {
  const double most_scatter = 100 * series->tolerance;
  if (series->residual || surelyScatters(series, most_scatter)) return 0;
  const Scatter scatter = scatterOf(series, 1);
  const double rate = scatter.result / scatter.state, per_step = rate * fabs(series->h);
  const int decays = scatter.correlation < -0.9;
  if (!(scatter.state < 0.01 * series->largest_state)) return 0;
  if (!isfinite(rate) || scatter.state < 10 * series->round_off * fabs(series->calls[0].state))
    return 0;
  if (isnan(series->tolerance)) return decays && per_step >= 1.5 ? rate : 0;
  if (scatter.state > most_scatter) return 0;
  return per_step >= (decays ? 0.3 : 1.5) ? rate : 0;
}
