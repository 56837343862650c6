/* Hands an attachment and settings to an integrator. */
#ifndef SUNTIMER_CHOICE_APPLY_H
#define SUNTIMER_CHOICE_APPLY_H

#include "attachment.h"

/* Returns 0 or SUNDIALS' flag. */
int sunTimerAttachmentApply(sunTimerAttachment* attachment);

/* The same for an integrator that has the attachment's solver, and needs only its callbacks. */
int sunTimerCallbacksApply(sunTimerAttachment* attachment);

/* Makes ARKODE factor Newton's matrix for each new step size; other packages are left as they are.
 * Where ARKODE has seen fast convergence, it accepts the first iteration. With the factors of a
 * slightly other step size, that one is off by several percent, and the error test misses it. */
void sunTimerRefactorForEachStepSize(const sunTimerFunctions* functions, void* mem);

/* Applies m_aa, which must come before KINInit. `unknowns` is negative where it is not known.
 * Returns KINSOL's flag. */
int sunTimerAccelerationApply(const sunTimerSpec* spec, const sunTimerFunctions* functions,
                              void* mem, long long unknowns);

/* Applies those of a choice's settings that the integrator has a setter for. The ones that it takes
 * only before its first step are left out unless it `starts`. Returns 0, or -1 with the cause. */
int sunTimerSettingsApply(const sunTimerSpec* spec, const sunTimerFunctions* functions, void* mem,
                          int starts, char why[CHOICE_MESSAGE_SIZE]);

/* A choice without the settings that suit only a forward problem. */
sunTimerSpec sunTimerBackwardSettings(const sunTimerSpec* spec);

#endif
