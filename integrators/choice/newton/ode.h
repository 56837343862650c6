/* What the problems y' = f(t, y) of CVODE(S) and ARKODE share. */
#ifndef SUNTIMER_CHOICE_ODE_H
#define SUNTIMER_CHOICE_ODE_H

#include "choice/problem.h"

extern const sunTimerCallbacks sunTimerOdeCallbacks;

int sunTimerOdeUseBandPreconditioner(const sunTimerIntegrator* integrator,
                                     const sunTimerOffer* offer, int upper, int lower);

#endif
