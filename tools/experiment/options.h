/* The options that every verb takes which makes an experiment. */
#ifndef SUNTIMER_EXPERIMENT_OPTIONS_H
#define SUNTIMER_EXPERIMENT_OPTIONS_H

#include "types.h"

/* For a verb's table of options, and for its help. */
/* clang-format off */
#define EXPERIMENT_OPTIONS                           \
  {"output", required_argument, NULL, 'o'},          \
  {"by", required_argument, NULL, 'b'},              \
  {"require", required_argument, NULL, 'q'},         \
  {"result", required_argument, NULL, 'R'},          \
  {"accuracy", required_argument, NULL, 'A'},        \
  {"allow-solver-failures", no_argument, NULL, 'a'}, \
  {"private", required_argument, NULL, 'P'},         \
  {"in-place", no_argument, NULL, 'I'},              \
  LAUNCH_OPTIONS
/* clang-format on */
#define EXPERIMENT_HELP                                                                            \
  "  --require 'NAME<=X'      a bound on solution_error, a value from SUNTimer_SetValue or a\n"    \
  "                           counter; also <, >=, >, == and !=; may be given several times\n"     \
  "  --result REGEX           the printed numbers that its groups capture decide accuracy\n"       \
  "  --accuracy X             a relative error that you accept, such as 1e-3\n"                    \
  "  --allow-solver-failures  for a program that recovers from a failure flag\n"                   \
  "  --private DIR            a further folder that runs may write to without changing it\n"       \
  "  --in-place               let runs with other solvers or tolerances change "                   \
  "files\n" LAUNCH_HELP

/* Takes one of them, with its value in optarg. Returns the exit status. */
int readExperimentOption(int letter, Experiment* experiment);

#endif
