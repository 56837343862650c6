/* Which timers make the difference between a configuration and the baseline. */
#ifndef SUNTIMER_COMPARE_EXPLAIN_H
#define SUNTIMER_COMPARE_EXPLAIN_H

#include "comparison.h"
#include "runs.h"

/* Needs the rows, and the ratios to the baseline. */
void addExplanations(Comparison* comparison, const Runs* runs);

#endif
