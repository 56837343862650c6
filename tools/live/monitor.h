/* Follows the processes of one run from outside, by the files in the run's folder. */
#ifndef SUNTIMER_LIVE_MONITOR_H
#define SUNTIMER_LIVE_MONITOR_H

#include "reading.h"
#include "state.h"
#include "texts.h"

/* A process that has timed something, and has not written its results. */
typedef struct {
  char* path; /* of its notice */
  Notice notice;
  Reading reading; /* the last one; its profile is NULL before the first */
  int error;       /* of the last try */
} Monitored;

/* Set `folder` and perhaps `only`, and leave the rest zero. */
typedef struct {
  const char* folder;
  pid_t only;           /* the one process to follow, or 0 for all */
  Monitored* processes; /* in the order of their paths */
  int process_count;
  sunTimerProfile* finished; /* the sum of the run files that have been read, or NULL */
  Texts finished_paths;      /* sorted */
} Monitor;

/* Reads each process anew that has recorded for so many seconds. One that has died keeps its last
 * reading. */
void readProcesses(Monitor* monitor, double least_age);

/* Hands over that of the process with this notice. Its profile is NULL if there is none. */
Reading takeLastReading(Monitor* monitor, const char* path);

/* Reads every process, and adds up the whole run. The caller frees the state's profile. */
RunState readRunState(Monitor* monitor);

/* Complains of the cause behind a state's `error`. Returns the exit status. */
int tellWhyUnread(const RunState* state);

void freeMonitor(Monitor* monitor);

#endif
