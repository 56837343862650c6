/* One component over a few dozen function calls in a row, and what its behaviour shows. */
#ifndef SUNTIMER_WATCH_SERIES_H
#define SUNTIMER_WATCH_SERIES_H

#include "../../profile/signs.h"

enum { SUNTIMER_SERIES_LENGTH = 96 };

typedef struct {
  double t, state, result;
} sunTimerSeriesCall;

/* An attempt of a residual problem: the largest residual of its prediction, and the component's
 * correction. */
typedef struct {
  double h, residual, correction;
} sunTimerSeriesAttempt;

typedef struct {
  int residual;         /* results are residuals, not slopes */
  double tolerance, h;  /* the component's or NaN, and the step size, when the series began */
  double round_off;     /* relative */
  double largest_state; /* in tolerances, over the components and the earlier series too */
  sunTimerSeriesCall calls[SUNTIMER_SERIES_LENGTH];
  sunTimerSeriesAttempt attempts[SUNTIMER_SERIES_LENGTH];
  int call_count, attempt_count;
} sunTimerSeries;

/* CROSSING or JUMP with its size, ROUND_OFF or NOISE with the tolerance, RINGING with its period,
 * or else SMOOTH. */
sunTimerSignKind sunTimerSeriesBehaviour(const sunTimerSeries* series, double* value);

/* The rate of a fast mode that the steps barely damp, or 0. */
double sunTimerSeriesStiffness(const sunTimerSeries* series);

/* Whether the attempts show that no equation holds the component's derivative. */
int sunTimerSeriesLooksAlgebraic(const sunTimerSeries* series);

#endif
