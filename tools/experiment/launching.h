/* Starts a trial's command in the private view, and cuts it off in time. */
#ifndef SUNTIMER_EXPERIMENT_LAUNCHING_H
#define SUNTIMER_EXPERIMENT_LAUNCHING_H

#include "types.h"

/* Fills the trial's outcome, and notes an interruption in the experiment. No run outlasts the
 * budget, whatever its own time-out. `denial` gets what leaveView returns. Returns the exit
 * status. */
int launchTrial(Experiment* experiment, const Candidate* candidate, Launch* launch, Trial* trial,
                char** denial);

#endif
