/* The runs of `tune`: the program's own, the reference, one of each candidate, and the final. */
#ifndef SUNTIMER_SEARCH_H
#define SUNTIMER_SEARCH_H

#include "contestants.h"

/* Makes all runs, and prints a line for each configuration. The caller has set `plan` and `budget`.
 * Returns the exit status: EXIT_FAILED, after a complaint, if the program's own run fails. */
int runSearch(Search* search);

#endif
