/* From the recorders of all threads to a profile. */
#ifndef SUNTIMER_SNAPSHOT_H
#define SUNTIMER_SNAPSHOT_H

#include "../profile/profile.h"

/* This process's profile so far, or NULL without memory. Other threads may go on recording. A
 * negative `rank` stands for the one that the launcher's environment gives. The module has started.
 */
sunTimerProfile* sunTimerSnapshot(int rank);

/* The same as the process ends, when an entry point that is still open will never return. */
sunTimerProfile* sunTimerSnapshotAtEnd(int is_killed);

#endif
