/* Looks for the loosest tolerances that still give the accuracy that the user accepts. */
#ifndef SUNTIMER_TUNE_TOLERANCES_H
#define SUNTIMER_TUNE_TOLERANCES_H

#include "search.h"

int mayLoosen(const Search* search);

/* The factor that makes the relative tolerance the accepted error, as a power of ten. */
double factorForAccuracy(const Search* search);

/* Tries factors on the leading candidate. Without --accuracy, remarks where that would help. */
void loosenTolerances(Search* search);

void remarkOnTightTolerances(Search* search);

#endif
