/* The first run of each candidate. */
#ifndef SUNTIMER_SCREENING_H
#define SUNTIMER_SCREENING_H

#include "contestants.h"

int hasCandidates(const Search* search);

/* Needs the program's own run. Prints a line for each candidate, and returns the exit status. */
int runScreening(Search* search);

#endif
