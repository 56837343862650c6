/* Gives a name its first run, within a time limit that the best so far sets. */
#ifndef SUNTIMER_TUNE_FIRST_RUN_H
#define SUNTIMER_TUNE_FIRST_RUN_H

#include "search.h"

/* Takes over the name, which may be NULL. Returns its candidate, which does not run again if it has
 * run before; NULL without a name, or without time for a run. */
Candidate* tryName(Search* search, char* name);

/* Drops a candidate, and prints the cause as its line. Frees the cause. */
void giveUp(Search* search, Candidate* candidate, char* cause);

/* One more run. One that the end of the budget cuts off is no failure. */
void repeatRun(Search* search, Candidate* candidate);

/* Runs both again where their times are too close to tell, if the budget hardly feels that. */
void settleCloseCall(Search* search, Candidate* one, Candidate* other);

#endif
