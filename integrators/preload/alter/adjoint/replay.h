/* Keeps the replay from a checkpoint within the room that SUNDIALS has for its steps.
 *
 * SUNDIALS stores each return of the replay with no bound. A root adds one, and without the earlier
 * stop times it may take more steps. A plain run may be spared that by its count of steps alone. */
#ifndef SUNTIMER_PRELOAD_ADJOINT_REPLAY_H
#define SUNTIMER_PRELOAD_ADJOINT_REPLAY_H

#include "preload/alter/hook.h"

extern const Hooks replayHooks;

/* Around CVodeB or IDASolveB. The first may refuse the solver. */
void replayBeforeBackward(Solver* solver);
void replayAfterBackward(Solver* solver);

#endif
