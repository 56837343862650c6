/* Hands an attachment's mass solver to ARKODE, and answers ARKODE's calls about the mass matrix. */
#ifndef SUNTIMER_CHOICE_MASS_CALLBACKS_H
#define SUNTIMER_CHOICE_MASS_CALLBACKS_H

#include "choice/attachment.h"

/* Returns 0 or SUNDIALS' flag. */
int sunTimerMassApply(sunTimerAttachment* attachment);

/* ARKODE takes a residual below its linear tolerance for the correction itself, which is wrong by
 * the size of the masses. This leaves it no such tolerance; krylov/guard.c has the true one. Call
 * it again after anything that may have set eps_lin. */
void sunTimerMassForbidSkips(const sunTimerAttachment* attachment);

/* Between two steps: refuses the plan if the program has changed a constant mass matrix that it
 * gives by products, and then returns -1. */
int sunTimerMassCheckConstant(const sunTimerAttachment* attachment);

#endif
