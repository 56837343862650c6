/* SUNTIMER_SOLUTION_DIR: stores in that folder all that the program takes from its solvers. */
#ifndef SUNTIMER_PRELOAD_SOLUTION_H
#define SUNTIMER_PRELOAD_SOLUTION_H

#include "preload/alter/hook.h"
#include "preload/solver/wrapper.h"

extern const Hooks solutionHooks;

/* Whether the variable is set. If not, the two handlers need not be bound. */
int isSolutionStored(void);

/* Handles a function that interpolates at a time of the program's choice. */
Word takeDenseOutput(Call* call);

/* Handles a function that gives the vector that its row's `quantity` names. */
Word takeVector(Call* call);

/* After a dense output that has succeeded, outside all entry points. */
void solutionAfterDenseOutput(Solver* solver, double t);

void solutionAfterQuadratures(Solver* solver, Call* call);

#endif
