/* The table of SUNDIALS' functions that are wrapped. */
#ifndef SUNTIMER_PRELOAD_WRAPPERS_H
#define SUNTIMER_PRELOAD_WRAPPERS_H

#include "loader/library.h"

/* Plans the redirection of each function of the library that has a row. */
void planWrappers(Library* library);

#endif
