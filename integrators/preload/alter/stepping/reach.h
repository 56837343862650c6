/* Keeps track of which parts of a name have applied to some integrator of this process. One that
 * does not apply to an integrator leaves it alone. The run gets the name as its label only once
 * each part has applied, and the command refuses a run without that label. */
#ifndef SUNTIMER_PRELOAD_REACH_H
#define SUNTIMER_PRELOAD_REACH_H

#include "choice/name/spec.h"
#include "preload/solver/solver.h"

/* A part is one of these, or a sunTimerSettingId. */
enum {
  NAMED_SOLVER = SUNTIMER_SETTING_COUNT,
  NAMED_METHOD,
  NAMED_ITERATION,
  NAMED_TABLE,
  NAMED_TOLERANCE,
  NAMED_SENSITIVITY_TOLERANCE,
  NAMED_PARTS
};

void noteApplied(int part);

/* `unfit` is NULL if the part applies to an integrator, and else completes "does not apply to".
 * Returns whether it applies. */
int noteReach(const Solver* solver, int part, const char* unfit);

int isNamed(const sunTimerSpec* asked, int part);
int hasAllApplied(const sunTimerSpec* asked);

/* Adds the solver's kind and the cause to the run's `left_alone`. */
void noteLeftAlone(const Solver* solver, const char* cause);

#endif
