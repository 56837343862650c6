/* Tells the recorder of steps and attempts. No public function marks the end of an attempt, so
 * each is judged at the start of the next, or at the entry point's return, by what the solver's
 * counters have done since. */
#ifndef SUNTIMER_PRELOAD_STEPS_H
#define SUNTIMER_PRELOAD_STEPS_H

#include "preload/loader/thunks.h"
#include "timed.h"

/* Just inside an entry point that takes steps, and just before it returns. */
void stepsBegin(TimedSolver* timed, void* state);
void stepsEnd(TimedSolver* timed);

/* Before a call that may be the first of an attempt, if the solver's progress `polls`. */
void stepsPoll(TimedSolver* timed);

/* The shortcut of N_VConst, which serves all its calls. */
Word stepsFillVector(PARAMETERS);

/* Makes and times a call of SUNNonlinSolSolve by a solver whose progress `takes_steps`. */
Word stepsSolve(TimedSolver* timed, Call* call);

/* The shortcut of SUNNonlinSolSolve, for the state of a solver without sensitivities. */
Word stepsSolveShortcut(PARAMETERS);

#endif
