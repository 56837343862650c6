/* The file that a process keeps in the run's folder from its first timed call until it has written
 * its results. Its name tells where to read the process: see timer/process/beacon.h. */
#ifndef SUNTIMER_LIVE_NOTICE_H
#define SUNTIMER_LIVE_NOTICE_H

#include <sys/types.h>

typedef struct {
  pid_t pid;
  int is_on_this_host;
  long long moment;
  const void* beacon; /* an address in the process; NULL if the name has none */
} Notice;

/* Returns whether the path is that of a notice. */
int parseNotice(const char* path, Notice* notice);

#endif
