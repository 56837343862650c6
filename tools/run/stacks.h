/* What `run` makes of stack samples, and when it recommends them. */
#ifndef SUNTIMER_RUN_STACKS_H
#define SUNTIMER_RUN_STACKS_H

#include "launch/types.h"
#include "stacks/sampler.h"

/* Ends the sampler, and puts its functions into the outcome's profile, which is made if no timer
 * was recorded. Returns what to say after the report, newly
 * allocated; or NULL. */
char* takeStacks(Sampler* sampler, char* const* command, Outcome* outcome);

/* Lengthens the cause for which nothing was recorded by what --stacks could do about it. */
void recommendStacks(char* const* command, Outcome* outcome);

#endif
