/* One run of one candidate: start it, judge it, and keep its run file or the cause of its failure.
 */
#ifndef SUNTIMER_TRIAL_H
#define SUNTIMER_TRIAL_H

#include "plan.h"

typedef struct {
  int failed;
  int start_error, interruption; /* as in Outcome; an interrupted run leaves no record */
  double seconds;
} Trial;

/* `number` counts the timed runs from 1; the file of a warm-up, numbered lower, is not kept. The
 * candidate's folder exists. Returns the exit status, which a failed run leaves at EXIT_OK. */
int runTrial(const Plan* plan, const Candidate* candidate, int number, Trial* trial);

#endif
