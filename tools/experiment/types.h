/* An experiment runs a command in several configurations, and judges each run. */
#ifndef SUNTIMER_EXPERIMENT_TYPES_H
#define SUNTIMER_EXPERIMENT_TYPES_H

#include "accuracy/judgement.h"
#include "compare/runs/repeats.h"
#include "require.h"
#include "view/view.h"

enum { MAX_CANDIDATES = 1000 };

/* A configuration to run. The experiment owns its name and its folder. */
typedef struct {
  int place; /* in the experiment; the first is the baseline */
  int group; /* those of one group solve the same problem; from 0 */
  char* name;
  char* folder;
  const char* solver;      /* for SUNTIMER_SOLVER, or NULL */
  double tolerance_factor; /* 0 to leave the tolerances alone */
  char** argv;

  int is_started;    /* so that its folder exists */
  int is_out;        /* it failed, or was dropped */
  int is_inaccurate; /* it cannot win, but stays in the ranking, which shows its error */
  int runs;          /* the trials that were kept, warm-ups too */
  double seconds;    /* of those */
  double least_measured, least_wall; /* the time that is ranked, and the whole; NaN without a run */
  double first_error; /* of its first run: that of --result, or else the solution's; or NaN */
} Candidate;

/* One run of one candidate. */
typedef struct {
  Outcome outcome;
  int was_denied;      /* it failed after the private view had stopped a write */
  int is_not_as_asked; /* it ended well, but its name or factor was not applied */
  char* failure;       /* why the run does not count, or NULL */
  Answer answer;       /* empty unless the experiment checks accuracy */
  Judgement judgement; /* once it has been held against a reference */
} Trial;

/* A run with tighter tolerances. All zeros is one that nothing can be held against. */
typedef struct {
  Answer answer;
  Difference own;             /* of the program's own solver from it; that sets the limits */
  double factor;              /* on the program's tolerances; 0 without a run */
  double seconds;             /* of all its runs */
  const char* second_opinion; /* the direct solver that was held against it, or NULL */
  char* failure;              /* why it cannot be trusted, or NULL */
  char* doubt;                /* what would be that cause, did not --result decide; or NULL */
} Reference;

typedef struct {
  /* The verb sets these before the experiment begins. */
  const char* folder; /* NULL for a temporary one */
  Requirement* requirements;
  int requirement_count;
  Demands demands;
  int allow_solver_failures, checks_accuracy;
  int warmups; /* so many first runs of each candidate leave no run file */
  int repeats; /* after those, of each candidate; 0 where the budget decides */
  int group_count;
  double budget; /* seconds for all runs; 0 for none */
  Measure by;
  LaunchOptions launching;
  int changes_solvers; /* so that runs may be wrong, and get a private view */
  int in_place;
  Paths private_folders; /* beside the working folder */

  Candidate* candidates; /* they never move */
  int candidate_count;
  Reference* references; /* by group */
  char* part_end;        /* where each run is to end, for PART_END_VARIABLE; or NULL */
  char* temporary_folder;
  View* view;        /* or NULL */
  int is_confirming; /* runs from now on replace a candidate's earlier ones in the verdict */
  double start;      /* on the monotonic clock */
  int interruption;  /* the signal that ended the runs, or 0 */
} Experiment;

#endif
