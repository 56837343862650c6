/* The SUNTIMER_ variables, and the rank that an MPI launcher leaves in the environment. */
#ifndef SUNTIMER_ENVIRONMENT_H
#define SUNTIMER_ENVIRONMENT_H

#include <stdio.h>

#include "../system/clock.h"

enum { SUNTIMER_MAX_PATH = 4096 };

typedef struct {
  int enabled;
  sunTimerClockKind clock;
  double interval;       /* seconds, or 0 */
  long long trace_first; /* 0 for all visits */
  int rank, ranks;       /* 0 and 0 without a launcher */
  const char* trace;     /* a pattern, or NULL */
  /* The patterns of the valid targets, each ended by a NUL, and then an empty one. */
  char targets[SUNTIMER_MAX_PATH + 2];
  char trace_storage[SUNTIMER_MAX_PATH + 2];
} sunTimerEnvironment;

/* This process's. They are fixed once the module has started. */
extern sunTimerEnvironment sunTimerSettings;

/* Reads the variables through `get`. A bad value gets one line on `errors`, and is ignored. */
void sunTimerSettingsRead(sunTimerEnvironment* settings, char* (*get)(const char*), FILE* errors);

/* What makes one process's file names its own. */
typedef struct {
  const char *folder, *host;
  int pid, forked, rank, ranks;
} sunTimerPlace;

/* Fills in a valid pattern, and adds the rank and a forked child's id where it lacks them. Returns
 * false if the path does not fit in SUNTIMER_MAX_PATH bytes. */
int sunTimerExpand(const char* pattern, const sunTimerPlace* place, char* path);

/* The stream that a target names, or NULL for a path. */
FILE* sunTimerStreamOf(const char* target);

#endif
