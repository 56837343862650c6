/* What `attach` does with a process that has no timers. */
#ifndef SUNTIMER_ATTACH_SAMPLING_H
#define SUNTIMER_ATTACH_SAMPLING_H

#include <sys/types.h>

#include "profile/profile.h"

/* Samples the stacks of a process and its descendants for a few seconds, and returns the exit
 * status. The caller frees the profile, whatever that is. */
int sampleProcess(pid_t pid, sunTimerProfile** profile);

#endif
