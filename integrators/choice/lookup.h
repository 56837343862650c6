/* Lets a callback find its attachment, though it gets only the program's user data. This holds for
 * solves that nest, take turns on one thread, or are left by an exception. */
#ifndef SUNTIMER_CHOICE_LOOKUP_H
#define SUNTIMER_CHOICE_LOOKUP_H

#include "sundials/call/functions.h"

struct sunTimerAttachment;

/* Tie an attachment to its new matrix, or to its new Krylov solver. Return -1 without memory. */
int sunTimerTieMatrix(struct sunTimerAttachment* attachment, void* matrix);
int sunTimerTieSolver(struct sunTimerAttachment* attachment, const sunTimerFunctions* functions,
                      void* solver);

/* `matrix` is the one that a Jacobian callback got. A preconditioner gives NULL, and must ask
 * before it calls any code of the program. */
struct sunTimerAttachment* sunTimerHostAttachment(void* matrix);

#endif
