/* The runs that confirm the best candidates. */
#ifndef SUNTIMER_FINAL_H
#define SUNTIMER_FINAL_H

#include "contestants.h"

/* Drops the others, also after an interruption. Returns the exit status. */
int runFinal(Search* search);

#endif
