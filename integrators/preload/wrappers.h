/* The table of SUNDIALS' functions that are wrapped. */
#ifndef SUNTIMER_PRELOAD_WRAPPERS_H
#define SUNTIMER_PRELOAD_WRAPPERS_H

#include "wrapper.h"

/* Visits the rows that apply to a library, with each full name that they may have in it. Stops and
 * returns false if a visit does. */
int forEachWrapper(Library* library,
                   int (*visit)(Library* library, const Wrapper* wrapper, const char* name));

#endif
