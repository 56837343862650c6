/* Tells the recorder of steps and rejections. No public function marks the end of an attempt, so
 * each is judged at the start of the next, or at the entry point's return, by what the solver's
 * counters have done since. */
#ifndef SUNTIMER_PRELOAD_STEPS_H
#define SUNTIMER_PRELOAD_STEPS_H

#include "record.h"

/* Just inside an entry point that takes steps, and just before it returns. */
void stepsBegin(Record* record, void* state);
void stepsEnd(Record* record);

/* Before a call that may be the first of an attempt, if the solver's progress `polls`. */
void stepsPoll(Record* record);

/* Around a nonlinear solve. The last two vectors are the correction and the error weights. */
void stepsBeforeSolve(Record* record, const void* nonlinear_solver, const void* correction,
                      const void* weights);
void stepsAfterSolve(Record* record, const void* nonlinear_solver, const void* correction,
                     const void* weights, int flag);

#endif
