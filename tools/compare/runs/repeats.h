/* What compare works on: for each configuration, its runs or the cause of its failure. */
#ifndef SUNTIMER_REPEATS_H
#define SUNTIMER_REPEATS_H

#include "measure.h"
#include "profile/summary.h"
#include "tuning.h"

#define OWN_SOLVER "own"

/* What a sweep leaves in a configuration's folder, and in the `meta` of its run files. */
#define FAILURE_FILE "failure.txt"
#define DROPPED_FILE "dropped.txt"         /* why `tune` gave the configuration up */
#define META_ASKED_SOLVER "sweep_solver"   /* the value of SUNTIMER_SOLVER */
#define META_PROCESS_TIME "sweep_timed_it" /* the program wrote no run file of its own */
#define META_PLACE "sweep_place"           /* among the sweep's configurations, from 0 */
#define META_GROUP "sweep_group"           /* equal in runs whose errors are from one reference */
#define META_MEASURE "sweep_by"            /* what to rank where --by is not given */
#define META_CONFIRMING "sweep_confirming" /* of tune's final; such runs replace the others */

/* What the accuracy check leaves in each run file. A configuration may be recommended only if
 * VALUE_ACCURATE is 1 in all of its runs: that value sums up the others, and takes account of the
 * program's own error, --result and --accuracy. It is missing where the run was not judged. Where
 * it is not 1, META_ACCURACY_REMARK says why, as a clause without a capital or a full stop. */
#define VALUE_ACCURACY_JUDGED "accuracy_judged" /* 0 where the reference could not serve */
#define VALUE_SAME_WORK "same_work"             /* 0 if its solves are not the reference's */
#define VALUE_ACCURATE "accurate"               /* 1 for the same work, within the limit */
#define VALUE_SOLUTION_ERROR "solution_error"   /* the worst, in tolerances; may be missing */
#define VALUE_RESULT_ERROR "result_error"       /* the worst of --result's numbers; relative */
#define VALUE_RELATIVE_ERROR "relative_error"   /* of the solution; only under --accuracy */
#define VALUE_ERROR_LIMIT "error_limit" /* on result_error if there is one, else solution_error */
#define META_ERROR_QUANTITY "error_quantity" /* which has that error, such as "the state" */
#define META_ACCURACY_REMARK "accuracy_remark"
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
  Tuning tuning;
} Runs;

#endif
