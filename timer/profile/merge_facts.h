/* Merges those members of a run for which members.h has no rule, but for trees and solvers. */
#ifndef SUNTIMER_MERGE_FACTS_H
#define SUNTIMER_MERGE_FACTS_H

#include "profile.h"

/* Adds a part's metadata, labels, values, warnings and topologies. Where parts disagree on
 * something that bears on the figures, a warning says so. */
void sunTimerMergeFacts(sunTimerProfile* merged, const sunTimerProfile* part);

/* Warns if fewer ranks are `present` than the job had, and of those that came too `seldom` for the
 * number of executions. */
void sunTimerMergeNoteRanks(sunTimerProfile* merged, int present, int seldom);

#endif
