/* Reads the options of `sweep` into a plan. */
#ifndef SUNTIMER_PLAN_OPTIONS_H
#define SUNTIMER_PLAN_OPTIONS_H

#include "plan.h"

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
