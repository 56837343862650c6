/* Applies what the program has set for its linear solver to the one that takes its place. */
#ifndef SUNTIMER_PRELOAD_REPLAY_H
#define SUNTIMER_PRELOAD_REPLAY_H

#include "choice/attachment.h"
#include "preload/solver/solver.h"

/* The LinearSettings that do not fit a plan's solver, so that their calls are only noted. */
unsigned settingsToHold(const sunTimerPlan* plan);

/* These return 0 or SUNDIALS' flag. The first does nothing unless the plan has the program's band
 * or BBD preconditioner. */
int replayBuiltIn(const Solver* solver, const sunTimerPlan* plan);
int replaySettings(const Solver* solver, const sunTimerAttachment* attachment);

#endif
