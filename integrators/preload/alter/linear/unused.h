/* Names the program's callbacks that a change leaves uncalled: they may have side effects. */
#ifndef SUNTIMER_PRELOAD_UNUSED_H
#define SUNTIMER_PRELOAD_UNUSED_H

#include "choice/plan.h"
#include "preload/solver/solver.h"

void noteUnusedCallbacks(const Given* given, const sunTimerPlan* plan);

/* The same where no linear solver is called at all. */
void noteUnusedSolver(const Given* given);

/* Those of a mass solver that has been replaced. */
void noteUnusedMassCallbacks(const Solver* solver);

#endif
