/* The one place where an experiment starts the user's command. */
#ifndef SUNTIMER_TRIAL_H
#define SUNTIMER_TRIAL_H

#include "types.h"

/* Runs the candidate, whose folder exists and gets the logs. An interruption is noted in the
 * experiment. `timeout` is 0 and `observer` NULL for none. Returns the exit status, which a failed
 * run leaves at EXIT_OK. The caller frees the trial in any case. */
int makeTrial(Experiment* experiment, const Candidate* candidate, double timeout,
              const Observer* observer, Trial* trial);

int hasScaledTolerances(const Outcome* outcome);

/* The time that is ranked, or NaN for a run that has none of it. */
double measuredSeconds(Measure by, const Trial* trial);

void freeTrial(Trial* trial);

#endif
