/* The run with tighter tolerances, against which the others' solutions are held. */
#ifndef SUNTIMER_REFERENCE_H
#define SUNTIMER_REFERENCE_H

#include "trial.h"

/* All zeros is a reference that nothing can be held against. */
typedef struct {
  Solution solution;
  double factor;  /* on the program's tolerances */
  double seconds; /* of all attempts */
  char* failure;  /* why there is none, or NULL */
  int interruption;
  int near_count, far_count; /* of the runs that were held against it */
} Reference;

/* Makes the reference for a group of the plan's candidates, in at most `timeout` seconds unless
 * that is 0. Returns the exit status, which is EXIT_OK also where none could be made. */
int makeReference(const Plan* plan, int group, double timeout, Reference* reference);

/* Gives a trial that did not fail its distance. */
void holdAgainst(Reference* reference, Trial* trial);

/* Whether all runs so far were far off, so that their errors say nothing of their solvers. */
int isSensitive(const Reference* reference);

/* Why the runs so far could not be judged, or NULL if they could. */
const char* whyUnjudged(const Reference* reference);

void freeReference(Reference* reference);

#endif
