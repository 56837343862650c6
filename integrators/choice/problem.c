/* Finds a family's problem. The build defines CHOICE_PROBLEMS as PROBLEM(NAME) for each of them. */
#include "problem.h"

#define PROBLEM(name) extern const sunTimerProblem sunTimerProblem_##name;
CHOICE_PROBLEMS
#undef PROBLEM

const sunTimerProblem* sunTimerProblemOf(sunTimerFamily family) {
#define PROBLEM(name)                                                                              \
  if (sunTimerProblem_##name.family == family) return &sunTimerProblem_##name;
  CHOICE_PROBLEMS
#undef PROBLEM
  return NULL;
}
