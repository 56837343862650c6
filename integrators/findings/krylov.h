/* The rules about an iterative linear solver, for the tables of causes and of costs. */
#ifndef SUNTIMER_FINDINGS_KRYLOV_H
#define SUNTIMER_FINDINGS_KRYLOV_H

#include "case.h"

/* Whether enough linear solves fail to account for the failures of Newton's method. */
int sunTimerKrylovUpsetsNewton(const sunTimerCase* c);

int sunTimerKrylovEndsSolve(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerKrylovBoundsSteps(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerHarmfulPreconditioner(const sunTimerCase* c, sunTimerFinding* f);

int sunTimerSmallKrylovSpace(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerWeakPreconditioner(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerDearPreconditioner(const sunTimerCase* c, sunTimerFinding* f);

#endif
