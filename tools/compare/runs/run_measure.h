/* Fits what --by names to the runs that were read. */
#ifndef SUNTIMER_RUN_MEASURE_H
#define SUNTIMER_RUN_MEASURE_H

#include "repeats.h"

/* Settles a default, and the letter case of a timer's name. Returns the exit status. */
int settleMeasure(Runs* runs);

#endif
