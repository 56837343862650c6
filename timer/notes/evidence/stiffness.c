/* Takes the smooth course out of a series, and looks for a fast mode in the rest. */
#include <math.h>

#include "series.h"

enum { TERMS = 4 }; /* of a cubic */

/* A smooth course is one that a cubic fits: to so many tolerances, and to this part of its size. */
static const double most_tolerances = 100, most_relative_scatter = 0.01;
static const double least_roundings = 10; /* a smaller scatter is round-off */
static const double decay_correlation = -0.9;
/* The mode's rate times the step. Explicit Runge-Kutta methods are stable up to 2 or 3, and Adams'
 * at high orders up to about 0.5. */
static const double runge_kutta_limit = 1.5, adams_limit = 0.3;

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

/* All NaN if the calls have too few times. */
static Scatter scatterOf(const sunTimerSeries* series) {
  const sunTimerSeriesCall* calls = series->calls;
  const int count = series->call_count;
  double states[SUNTIMER_SERIES_LENGTH], results[SUNTIMER_SERIES_LENGTH];
  double terms[TERMS][SUNTIMER_SERIES_LENGTH]; /* orthonormal polynomials at the calls' times */
  for (int k = 0; k < count; k++) {
    states[k] = calls[k].state - calls[0].state;
    results[k] = calls[k].result - calls[0].result;
  }
  for (int degree = 0; degree < TERMS; degree++) {
    double* term = terms[degree];
    for (int k = 0; k < count; k++) {
      term[k] = degree ? terms[degree - 1][k] * (calls[k].t - calls[0].t) / series->h : 1;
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

/* Where accuracy bounds the steps, no cubic fits a dozen of them to within a few tolerances. A fast
 * mode that the method barely damps scatters the state, and the slope by its rate times as much: in
 * the opposite sense if the mode decays. Without a tolerance, only such a mode is sure. */
double sunTimerSeriesStiffness(const sunTimerSeries* series) {
  const double unit = isnan(series->tolerance) ? 1 : series->tolerance;
  if (series->residual) return 0;
  const Scatter scatter = scatterOf(series);
  const double rate = scatter.result / scatter.state, per_step = rate * fabs(series->h);
  const int decays = scatter.correlation < decay_correlation;
  if (!(scatter.state / unit < most_relative_scatter * series->largest_state)) return 0;
  if (!isfinite(rate) ||
      scatter.state < least_roundings * series->round_off * fabs(series->calls[0].state))
    return 0;
  if (isnan(series->tolerance)) return decays && per_step >= runge_kutta_limit ? rate : 0;
  if (scatter.state > most_tolerances * series->tolerance) return 0;
  return per_step >= (decays ? adams_limit : runge_kutta_limit) ? rate : 0;
}
