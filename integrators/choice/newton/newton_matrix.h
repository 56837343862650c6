/* The work of the callbacks that an integrator gets when its plan has a pattern. Each returns the
 * flag for its callback. */
#ifndef SUNTIMER_CHOICE_NEWTON_MATRIX_H
#define SUNTIMER_CHOICE_NEWTON_MATRIX_H

#include "choice/attachment.h"

/* Puts the Jacobian into the integrator's matrix, which that has zeroed. With a mass matrix it
 * only keeps the Jacobian, for the sum below. */
int sunTimerFillJacobian(sunTimerAttachment* attachment, const sunTimerCall* call, void* matrix);

/* Whether a preconditioner needs a new Jacobian. `may_reuse` is the integrator's opinion. A
 * thinned one that may serve on is marked, so that the set-up which follows only refreshes it. */
int sunTimerNeedsJacobian(sunTimerAttachment* attachment, int may_reuse);

/* Makes the integrator's matrix M + scale * J. */
int sunTimerFillSum(sunTimerAttachment* attachment, sunTimerReal scale, void* matrix);

/* Tells the user why the mass matrix cannot be had in the plan's form. */
void sunTimerRefuseMass(const sunTimerAttachment* attachment, sunTimerSparseStatus status);

/* Factors Newton's matrix as a preconditioner. Without a call, it uses the last Jacobian. */
int sunTimerSetUpPreconditioner(sunTimerAttachment* attachment, const sunTimerCall* call,
                                sunTimerNewtonForm form);

int sunTimerPrecondition(sunTimerAttachment* attachment, void* right, void* solution);

#endif
