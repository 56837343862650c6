/* The errors of the solutions, and who is too inaccurate to win. */
#ifndef SUNTIMER_COMPARE_ERRORS_H
#define SUNTIMER_COMPARE_ERRORS_H

#include "comparison.h"

/* Whether `error` is far above that of the baseline. Both are in units of the tolerances. */
int isFarLessAccurate(double error, double baseline_error);

void addErrors(Comparison* comparison);

/* Where those that share a reference with `one` differ in their tolerances: the one whose accuracy
 * a winner must have. It is the first sound one nearest to the program's own tolerances. Else NULL.
 */
const Configuration* standardOfAccuracy(const Comparison* comparison, const Configuration* one);

#endif
