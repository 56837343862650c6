/* Joins the profiles of ranks, and adds up those of repeated executions. */
#ifndef SUNTIMER_MERGE_H
#define SUNTIMER_MERGE_H

#include "profile.h"

/* A new profile that holds all `count` parts, or NULL without memory. Locations with the same rank
 * and thread add up, path by path, as executions of the same program. */
sunTimerProfile* sunTimerMerge(const sunTimerProfile* const* parts, int count);

#endif
