/* Hands an attachment to its integrator. */
#ifndef SUNTIMER_CHOICE_APPLY_H
#define SUNTIMER_CHOICE_APPLY_H

#include "attachment.h"

/* Returns 0 or SUNDIALS' flag. */
int sunTimerAttachmentApply(sunTimerAttachment* attachment);

#endif
