/* The processes of a run whose parents have ended. One that has left the run's process group, as a
 * daemon does, can be found only so. */
#ifndef SUNTIMER_ORPHANS_H
#define SUNTIMER_ORPHANS_H

#include <sys/types.h>

/* Makes this process the parent of its descendants' orphans. Call it before each run. Children that
 * it has by then, as from a shell that it replaced, are never taken for orphans. */
void adoptOrphans(void);

/* Reaps those that have ended, as init would. `leader` is the run's first process. */
void reapOrphans(pid_t leader);

/* The same, and sends a signal, or none for 0, to the others. SIGTERM goes to each once, and not to
 * the leader's group, which can be reached as a whole. Returns how many there were. */
int signalOrphans(pid_t leader, int number);

#endif
