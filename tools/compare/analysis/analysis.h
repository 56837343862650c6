/* From runs to a comparison. */
#ifndef SUNTIMER_ANALYSIS_H
#define SUNTIMER_ANALYSIS_H

#include "compare/runs/runs.h"
#include "comparison.h"

/* The comparison points into the runs. `gate` is the slowdown in percent that fails it, or NaN. */
Comparison analyse(const Runs* runs, double gate);

#endif
