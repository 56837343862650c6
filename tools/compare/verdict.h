/* Who wins, and whether the gate passes. */
#ifndef SUNTIMER_COMPARE_VERDICT_H
#define SUNTIMER_COMPARE_VERDICT_H

#include "comparison.h"

/* Both need the ranking, and the ratios to the baseline. */
void addVerdict(Comparison* comparison);
void addGate(Comparison* comparison, double percent);

#endif
