/* The roll, on which the ranks of a job show that suntimer has reached them.
 *
 * It is a folder RUN/roll.SIZE.JOB, with an entry for each rank. The symbolic link `count` in
 * it holds the number of ranks that the first to ask has found, so that all go by one answer. */
#ifndef SUNTIMER_PRELOAD_ROLL_H
#define SUNTIMER_PRELOAD_ROLL_H

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "process/environment.h"

#define ROLL_PREFIX "roll."
#define ROLL_COUNT "count"

typedef struct {
  int rank, ranks;
  char path[PATH_MAX];
} Roll;

/* Our own variables would get their complaints twice. */
static inline char* launchersVariable(const char* name) {
  return strncmp(name, "SUNTIMER_", strlen("SUNTIMER_")) == 0 ? NULL : getenv(name);
}

/* Whether this process is one of several ranks. */
static inline int findRoll(const char* run_folder, Roll* roll) {
  sunTimerEnvironment settings;
  sunTimerSettingsRead(&settings, launchersVariable, stderr);
  roll->rank = settings.rank;
  roll->ranks = settings.ranks;
  snprintf(roll->path, sizeof roll->path, "%s/" ROLL_PREFIX "%d.%llx", run_folder, settings.ranks,
           settings.job);
  return settings.ranks > 1;
}

#endif
