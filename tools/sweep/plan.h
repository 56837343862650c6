/* What a sweep is asked to do. */
#ifndef SUNTIMER_PLAN_H
#define SUNTIMER_PLAN_H

#include "require.h"

/* One combination of the lists' values. */
typedef struct {
  int place; /* in the plan; the first is the baseline */
  char* name;
  char* folder;
  char* solver; /* for SUNTIMER_SOLVER, or NULL */
  char** argv;  /* the command with its values put in */
} Candidate;

typedef struct {
  const char* folder;
  Candidate* candidates;
  int candidate_count;
  Requirement* requirements;
  int requirement_count;
  int repeats, warmups;
  double timeout; /* 0 for none */
  int allow_solver_failures;
  LaunchOptions launching;
} Plan;

/* Fills the plan from the verb's arguments, and returns the exit status. After --help there are no
 * candidates. The caller frees the plan in any case. */
int readPlan(Plan* plan, int argc, char** argv);
void freePlan(Plan* plan);

#endif
