/* What a change of solver needs in KINSOL alone. */
#ifndef SUNTIMER_PRELOAD_KINSOL_H
#define SUNTIMER_PRELOAD_KINSOL_H

#include "hook.h"
#include "preload/loader/thunks.h"

/* Applies the name's m_aa before KINInit, which makes room for it. */
void kinsolBeforeInit(Solver* solver, Call* call);

/* Stands in for KINSetMAA and KINSetOrthAA, which after KINInit would overrun that room. */
Word kinsolSetAcceleration(Call* call);

/* Before and after KINSol, once the change is made. The second returns the flag for the program. */
void kinsolBeforeSolve(Solver* solver);
int kinsolAfterSolve(Solver* solver, const EntryCall* call);

#endif
