/* The end of tune: the ranking, the winner, and how to keep it. */
#ifndef SUNTIMER_ADVICE_H
#define SUNTIMER_ADVICE_H

#include "contestants.h"

/* Reads the finalists' runs back, and prints on stdout. Returns the exit status. */
int putAdvice(const Search* search);

#endif
