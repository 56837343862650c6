/* The SUNTIMER_ variables, and the rank that an MPI launcher leaves in the environment. */
#ifndef SUNTIMER_ENVIRONMENT_H
#define SUNTIMER_ENVIRONMENT_H

#include <stdio.h>

#include "../system/clock.h"
#include "../write/file.h"

typedef struct {
  int enabled;
  sunTimerClockKind clock;
  double interval;       /* seconds, or 0 */
  long long trace_first; /* 0 for all visits */
  int sample;            /* the inside of about one step in so many is timed; 0 or 1 for all */
  int rank, ranks;       /* as the launcher gives them, or else 0 */
  int one_of_several;    /* the launcher has, or may have, started other ranks */
  int in_slurm_step;     /* `ranks` counts the tasks of a step, which need not be an MPI job */
  const char* trace;     /* a pattern, or NULL */
  /* The patterns of the valid targets, each ended by a NUL, and then an empty one. */
  char targets[SUNTIMER_MAX_PATH + 2];
  char trace_storage[SUNTIMER_MAX_PATH + 2];
  char cube_mirror[SUNTIMER_MAX_PATH];
  char run_folder[SUNTIMER_MAX_PATH]; /* where the command collects run files; empty without it */
} sunTimerEnvironment;

/* This process's. They are fixed once the module has started. */
extern sunTimerEnvironment sunTimerSettings;

/* Reads the variables through `get`. A bad value gets one line on `errors`, and is ignored. */
void sunTimerSettingsRead(sunTimerEnvironment* settings, char* (*get)(const char*), FILE* errors);

/* The ranks of the MPI job that this process belongs to, or 0 if that is unknown or there is none.
 */
int sunTimerJobSize(void);

/* The stream that a target names, or NULL for a path. */
FILE* sunTimerStreamOf(const char* target);

#endif
