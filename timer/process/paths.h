/* From the patterns in the environment to the paths of one process's files. */
#ifndef SUNTIMER_PATHS_H
#define SUNTIMER_PATHS_H

#include <stddef.h>

/* What makes one process's file names its own. */
typedef struct {
  const char *folder, *host;
  int pid, needs_id, rank, one_of_several;
  const char* suffix; /* goes before the extension, unless NULL */
} sunTimerPlace;

/* Fills in a valid pattern, and adds the rank and the id where it lacks and needs them. Returns
 * false if the path does not fit in SUNTIMER_MAX_PATH bytes. */
int sunTimerExpand(const char* pattern, const sunTimerPlace* place, char* path);

/* This process's place, which keeps its host's name in `host`. */
sunTimerPlace sunTimerThisPlace(char* host, size_t size);

int sunTimerPatternHasId(const char* pattern);

/* sunTimerExpand for this process; false after a message. */
int sunTimerPathOf(const char* pattern, const char* suffix, char* path);

/* Says on stderr why a target was not written, from the status and errno. Returns the status. */
int sunTimerSayNotWritten(const char* target, int status);

#endif
