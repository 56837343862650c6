/* One run of one candidate: start it, judge it, and keep its run file or the cause of its failure.
 */
#ifndef SUNTIMER_TRIAL_H
#define SUNTIMER_TRIAL_H

#include "accuracy/distance.h"
#include "plan.h"

#define OWN_SOLVER "own"

typedef struct {
  Outcome outcome;
  char* failure;     /* why the run does not count, or NULL */
  Solution solution; /* empty unless the plan checks accuracy */
  Distance distance; /* unknown until it is held against a reference */
} Trial;

/* Runs the candidate, whose folder exists and gets the logs. `timeout` is 0 for none. Returns the
 * exit status, which a failed run leaves at EXIT_OK. The caller frees the trial in any case. */
int makeTrial(const Plan* plan, const Candidate* candidate, double timeout, Trial* trial);

/* Holds it against the plan's requirements, and writes its run file or its failure. `number` counts
 * the timed runs from 1; the file of a warm-up, numbered lower, is not kept. Returns the exit
 * status. */
int keepTrial(const Plan* plan, const Candidate* candidate, int number, Trial* trial);

int hasScaledTolerances(const Outcome* outcome);

void freeTrial(Trial* trial);

/* Puts 0 to count - 1 in a new order, so that a machine whose speed drifts slows all alike. */
void shuffleRound(int* order, int count);

#endif
