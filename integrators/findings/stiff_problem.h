/* The rules for a stiff problem on a method that is not made for one. */
#ifndef SUNTIMER_STIFF_PROBLEM_H
#define SUNTIMER_STIFF_PROBLEM_H

#include "case.h"

/* By a fast mode in the function's calls, and by the rejections alone. */
int sunTimerStiffByMode(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerStiffByRejections(const sunTimerCase* c, sunTimerFinding* f);

#endif
