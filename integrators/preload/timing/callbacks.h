/* Times callbacks, and the parts of a solve that no one call spans.
 *
 * A callback's thunk knows its function, and the program's data pointer is never touched. So the
 * right function gets the right arguments whichever solver we take to be the current one. */
#ifndef SUNTIMER_PRELOAD_CALLBACKS_H
#define SUNTIMER_PRELOAD_CALLBACKS_H

#include "preload/loader/thunks.h"
#include "timed.h"

/* Puts a thunk in the place of the function in `word`, unless that is NULL or a thunk already. The
 * first serves a built-in timer; FEVAL stands for whichever of its kind fits each call. */
void wrapCallback(Word* word, int timer);
void wrapCallbackWith(Word* word, int timer, Handler handle, Entrance enter);

/* KINSOL and IDACalcIC set up their linear systems by no public function. Such a setup runs from
 * the first call that belongs to it to the end of SUNLinSolSetup. */
void beginInferredSetup(TimedSolver* timed);
void endInferredSetup(TimedSolver* timed);

/* SUNDIALS' own Jacobian runs from its first call of the function to the next use of the matrix. */
void endDifferenceJacobian(TimedSolver* timed);

/* Takes note of counters that the solver has zeroed while it started. */
void rereadCounters(TimedSolver* timed);

/* Takes note of the sensitivity parameters, at a time when they are not perturbed. */
void noteParameters(TimedSolver* timed);

#endif
