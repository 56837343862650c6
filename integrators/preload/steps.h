/* Tells the recorder of steps and attempts. No public function marks the end of an attempt, so
 * each is judged at the start of the next, or at the entry point's return, by what the solver's
 * counters have done since. */
#ifndef SUNTIMER_PRELOAD_STEPS_H
#define SUNTIMER_PRELOAD_STEPS_H

#include "record.h"
#include "thunks.h"

/* Just inside an entry point that takes steps, and just before it returns. */
void stepsBegin(Record* record, void* state);
void stepsEnd(Record* record);

/* Before a call that may be the first of an attempt, if the solver's progress `polls`. */
void stepsPoll(Record* record);

/* The shortcut of N_VConst, which serves all its calls. */
Word stepsFillVector(PARAMETERS);

/* Makes and times a call of SUNNonlinSolSolve by a solver whose progress `takes_steps`. */
Word stepsSolve(Record* record, Call* call);

/* The shortcut of SUNNonlinSolSolve, for the state of a solver without sensitivities. */
Word stepsSolveShortcut(PARAMETERS);

#endif
