/* Problems so small that the solver's own work, and any timer's, is most of their cost. */
#ifndef BENCH_SMALL_PROBLEMS_H
#define BENCH_SMALL_PROBLEMS_H

#include "../examples/common/problem.h"

/* Each gives a problem with no Jacobian function, or NULL. */
Problem* robertsonCreate(void);
Problem* robertsonOneStepCreate(void); /* returns from CVode after every step */
Problem* hiresCreate(void);
Problem* decayCreate(void); /* one unknown and a few steps */

/* Each gives the largest relative error of the solution at the last output. */
double robertsonError(const sunrealtype* y);
double hiresError(const sunrealtype* y);
double decayError(const sunrealtype* y);

#endif
