/* What makes runs unfit to be compared. */
#ifndef SUNTIMER_COMPARE_WARNINGS_H
#define SUNTIMER_COMPARE_WARNINGS_H

#include "comparison.h"
#include "runs.h"

/* Needs the ratios to the baseline. */
void addWarnings(Comparison* comparison, const Runs* runs);

#endif
