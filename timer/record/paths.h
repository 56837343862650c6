/* From the patterns in the environment to the paths of one process's files. */
#ifndef SUNTIMER_PATHS_H
#define SUNTIMER_PATHS_H

/* What makes one process's file names its own. */
typedef struct {
  const char *folder, *host;
  int pid, forked, rank, one_of_several;
  const char* suffix; /* goes before the extension, unless NULL */
} sunTimerPlace;

/* Fills in a valid pattern, and adds the rank and a forked child's id where it lacks them. Returns
 * false if the path does not fit in SUNTIMER_MAX_PATH bytes. */
int sunTimerExpand(const char* pattern, const sunTimerPlace* place, char* path);

/* The same for this process; false after a message. */
int sunTimerPathOf(const char* pattern, const char* suffix, char* path);

/* Says on stderr why a target was not written, from the status and errno. Returns the status. */
int sunTimerSayNotWritten(const char* target, int status);

#endif
