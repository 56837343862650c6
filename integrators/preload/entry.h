/* The handler for a solver's entry points: it runs the hooks around the timed call. */
#ifndef SUNTIMER_PRELOAD_ENTRY_H
#define SUNTIMER_PRELOAD_ENTRY_H

#include "loader/thunks.h"

Word enterSolver(Call* call);

#endif
