/* The steps that fill a ranked comparison, in their order. Each needs the ratios to the baseline.
 */
#ifndef SUNTIMER_COMPARE_STEPS_H
#define SUNTIMER_COMPARE_STEPS_H

#include "comparison.h"

/* The side-by-side rows. */
void addRows(Comparison* comparison, const Runs* runs);

/* Which timers make the difference between each configuration and the baseline. */
void addExplanations(Comparison* comparison);

/* What makes the runs unfit to be compared. */
void addWarnings(Comparison* comparison, const Runs* runs);

/* Who wins, and whether the gate passes. These two also serve where all failed. */
void addVerdict(Comparison* comparison);
void addGate(Comparison* comparison, double percent);

/* In place of addVerdict, for tune's runs. */
void addRecommendation(Comparison* comparison, const Runs* runs);

#endif
