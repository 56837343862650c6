/* From the recorder to a profile, and from a profile to where the user wants it. */
#ifndef SUNTIMER_SNAPSHOT_H
#define SUNTIMER_SNAPSHOT_H

#include "../profile/profile.h"

/* This process's profile so far, or NULL without memory. Other threads may go on recording. A
 * negative `rank` stands for the one that the launcher's environment gives. */
sunTimerProfile* sunTimerSnapshot(int rank);

/* Writes to "stdout", "stderr" or a path, and names a failure on stderr. Returns a status. */
int sunTimerOutput(const sunTimerProfile* profile, const char* target);

#endif
