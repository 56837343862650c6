/* The side-by-side rows of a comparison. */
#ifndef SUNTIMER_COMPARE_ROWS_H
#define SUNTIMER_COMPARE_ROWS_H

#include "comparison.h"
#include "runs.h"

/* Needs the baseline. */
void addRows(Comparison* comparison, const Runs* runs);

#endif
