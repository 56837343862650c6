/* The errors of the solutions, and who is too inaccurate to win. */
#ifndef SUNTIMER_COMPARE_ERRORS_H
#define SUNTIMER_COMPARE_ERRORS_H

#include "comparison.h"
#include "runs.h"

/* Whether `error` is far above that of the baseline. Both are in units of the tolerances. */
int isFarLessAccurate(double error, double baseline_error);

/* Whether `error` is so far above that of any other run that even a baseline cannot win with it. */
int isWrongBeside(double error, double other_error);

void addErrors(Comparison* comparison, const Runs* runs);

#endif
