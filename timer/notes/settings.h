/* What the environment asks of a run, as plain data. process/environment.c fills it in. */
#ifndef SUNTIMER_SETTINGS_H
#define SUNTIMER_SETTINGS_H

#include "../system/clock.h"
#include "../system/process.h"

typedef struct {
  int enabled;
  sunTimerClockKind clock;
  double interval;        /* seconds, or 0 */
  long long trace_first;  /* 0 for all visits */
  int sample;             /* the inside of about one step in so many is timed; 0 or 1 for all */
  int rank, ranks;        /* as the launcher gives them, or else 0 */
  int one_of_several;     /* the launcher has, or may have, started other ranks */
  int in_slurm_step;      /* `ranks` counts the tasks of a step, which need not be an MPI job */
  unsigned long long job; /* a digest that the ranks of one job share, if `ranks` is known */
  const char* trace;      /* a pattern, or NULL */
  /* The patterns of the valid targets, each ended by a NUL, and then an empty one. */
  char targets[SUNTIMER_MAX_PATH + 2];
  char trace_storage[SUNTIMER_MAX_PATH + 2];
  char cube_mirror[SUNTIMER_MAX_PATH];
  char run_folder[SUNTIMER_MAX_PATH]; /* where the command collects run files; empty without it */
} sunTimerEnvironment;

/* This process's. They are fixed once the module has started. */
extern sunTimerEnvironment sunTimerSettings;

#endif
