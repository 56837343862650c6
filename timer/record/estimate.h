/* Estimates the seconds of the visits that sampling only counted. */
#ifndef SUNTIMER_ESTIMATE_H
#define SUNTIMER_ESTIMATE_H

#include "tree.h"

/* Adds them to the `reading` of a tree's nodes, up to `newest`. The caller holds the state lock. */
void sunTimerEstimateCounted(sunTimerNodeRecord* newest);

#endif
