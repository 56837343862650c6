/* What compare works on: for each configuration, its runs or the cause of its failure. */
#ifndef SUNTIMER_REPEATS_H
#define SUNTIMER_REPEATS_H

#include "measure.h"
#include "profile/summary.h"

/* What a sweep leaves in a configuration's folder, and in the `meta` of its run files. */
#define FAILURE_FILE "failure.txt"
#define DROPPED_FILE "dropped.txt"         /* why `tune` gave the configuration up */
#define META_ASKED_SOLVER "sweep_solver"   /* the value of SUNTIMER_SOLVER */
#define META_PROCESS_TIME "sweep_timed_it" /* the program wrote no run file of its own */
#define META_PLACE "sweep_place"           /* among the sweep's configurations, from 0 */
#define META_GROUP "sweep_group"           /* equal in runs whose errors are from one reference */
#define META_MEASURE "sweep_by"            /* what to rank where --by is not given */

/* What the accuracy check leaves among the values and labels. */
#define VALUE_SOLUTION_ERROR "solution_error"
#define VALUE_ACCURACY_JUDGED "accuracy_judged" /* 0 where the reference could not serve */
#define LABEL_TOLERANCE_FACTOR "tolerance_factor"

/* The cause of failure of a run that is not complete. */
#define PARTIAL_RUN "its run is not complete: a process had not ended when the file was written"

enum { MAX_RUN_FILES = 100000 };

typedef struct {
  sunTimerProfile* profile;
  sunTimerSummary* summary;
} Run;

typedef struct {
  char *path, *name;
  char* failure; /* or NULL; with one, there are no runs */
  int dropped;   /* the failure is only that `tune` gave it up */
  Run* runs;
  int run_count;
} Repeats;

typedef struct {
  Repeats* configurations;
  int count;
  int file_count;
  int allow_solver_failures;
  Measure by;  /* loadRuns settles a default, and the letter case of a timer's name */
  char* timer; /* what `by` then points to */
} Runs;

#endif
