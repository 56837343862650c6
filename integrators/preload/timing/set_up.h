/* What the preloaded probes do when a solver is created, set up or freed. */
#ifndef SUNTIMER_PRELOAD_SET_UP_H
#define SUNTIMER_PRELOAD_SET_UP_H

#include "preload/solver/wrapper.h"

/* Puts thunks in the place of the callbacks among a call's arguments. */
void timingWrapCallbacks(Call* call);

/* The solver must be the start of a TimedSolver. */
void timingAfterCreate(Solver* solver);

/* After a call that has succeeded, and is in the record. */
void timingAfterSetUp(Solver* solver, const Wrapper* wrapper, int has_started);

void timingBeforeRestart(Solver* solver, Call* call);
void timingBeforeFree(Solver* solver);

#endif
