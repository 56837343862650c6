/* Estimates the seconds of the visits that sampling only counted. */
#ifndef SUNTIMER_ESTIMATE_H
#define SUNTIMER_ESTIMATE_H

#include "../record/totals.h"

/* Sets `reading` in each node, with estimates for visits that were only counted, and so that
 * children never exceed their parent. Returns the newest node that was read. The caller holds the
 * state lock. */
sunTimerNodeRecord* sunTimerEstimateTree(const sunTimerView* view);

#endif
