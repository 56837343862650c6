/* Judges whether a library of SUNDIALS can be timed as the run asks, and tells the user if not. */
#ifndef SUNTIMER_PRELOAD_SUITABILITY_H
#define SUNTIMER_PRELOAD_SUITABILITY_H

#include "loader/library.h"

/* Whether it can be wrapped. Ends the process if it lacks patches that the run demands. */
int judgeLibrary(const Library* library);

#endif
