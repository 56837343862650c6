/* The stages of `tune`, in their order. Each prints on stdout, and leaves its status in the search.
 */
#ifndef SUNTIMER_STAGES_H
#define SUNTIMER_STAGES_H

#include "search.h"

/* For --first: finds where the program's own solver is after that time, so that all later runs end
 * there. */
void findFirstPart(Search* search, Candidate* own);

/* Runs the program as it is, and for the reference. That makes it the baseline. If its solver
 * fails or crawls, this goes on to a rescue; any other failure gives EXIT_FAILED, after a
 * complaint. */
void runOwn(Search* search, Candidate* own);

/* Looks for a name under which the program succeeds, which then is the baseline. `failed` is the
 * run of its own solver. */
void rescue(Search* search, const Trial* failed);

/* Whether exploring would try anything on the program's own run. */
int hasProposals(const Search* search);

/* These need a baseline: the first run of each candidate; more runs of those near the best; the
 * best without each of its parts; and the finalists in turn. The last two drop the others, also
 * after an interruption. */
void explore(Search* search);
void lookAgain(Search* search);
void prune(Search* search);
void runFinal(Search* search);

/* The ranking, the winner, and how to keep it. */
void putAdvice(Search* search);

#endif
