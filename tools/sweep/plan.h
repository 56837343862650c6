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

/* Fills the plan from the verb's arguments, and returns the exit status. After --help there are no
 * candidates. The caller frees the plan in any case. */
int readPlan(Plan* plan, int argc, char** argv);
void freePlan(Plan* plan);

/* For the options that `tune` shares: their rows in a verb's table, and their help. */
/* clang-format off */
#define JUDGING_OPTIONS                              \
  {"output", required_argument, NULL, 'o'},          \
  {"by", required_argument, NULL, 'b'},              \
  {"require", required_argument, NULL, 'q'},         \
  {"allow-solver-failures", no_argument, NULL, 'a'}, \
  LAUNCH_OPTIONS
/* clang-format on */
#define JUDGING_HELP                                                                               \
  "  --require 'NAME<=X'      a bound on solution_error, a value from SUNTimer_SetValue or a\n"    \
  "                           counter; also <, >=, >, == and !=; may be given several times\n"     \
  "  --allow-solver-failures  for a program that recovers from a failure flag\n" LAUNCH_HELP

/* Takes one of those, with its value in optarg. Returns the exit status. */
int readJudgingOption(int letter, Plan* plan);

#endif
