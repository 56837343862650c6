/* What a sweep is asked to do. */
#ifndef SUNTIMER_PLAN_H
#define SUNTIMER_PLAN_H

#include "compare/measure.h"
#include "require.h"

/* One combination of the lists' values. */
typedef struct {
  int place; /* in the plan; the first is the baseline */
  int group; /* those with the same values of -L solve one problem; from 0 */
  char* name;
  char* folder;
  char* solver;            /* for SUNTIMER_SOLVER, or NULL */
  double tolerance_factor; /* 0 to leave the tolerances alone */
  char** argv;             /* the command with its values put in */
} Candidate;

typedef struct {
  const char* folder;
  Candidate* candidates;
  int candidate_count, group_count;
  Requirement* requirements;
  int requirement_count;
  int repeats, warmups;
  double timeout; /* 0 for none */
  int allow_solver_failures;
  int checks_accuracy;
  Measure by;
  LaunchOptions launching;
} Plan;

#endif
