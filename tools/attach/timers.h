/* What `attach` does with a process under suntimer. */
#ifndef SUNTIMER_ATTACH_TIMERS_H
#define SUNTIMER_ATTACH_TIMERS_H

#include <sys/types.h>

#include "profile/profile.h"

/* Reads what the process has recorded so far; if it records nothing itself, as the command or a
 * launcher does, what its whole run has. Leaves the profile NULL where there is neither. Returns
 * the exit status. */
int readTimers(pid_t pid, sunTimerProfile** profile);

#endif
