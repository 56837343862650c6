/* The run with tighter tolerances, against which the others are held. What comes of that is in each
 * run file: see VALUE_ACCURATE in compare/runs/repeats.h. */
#ifndef SUNTIMER_REFERENCE_H
#define SUNTIMER_REFERENCE_H

#include "types.h"

/* Makes a group's reference: the program's own solver with tighter tolerances, and for a Krylov
 * solver a direct one as a second opinion. `own` is a good run of the group's first candidate with
 * the program's own solver and tolerances, or NULL to have one made. All that takes at most
 * `timeout` seconds, unless it is 0. Returns the exit status, which is EXIT_OK also where no
 * reference can be trusted. */
int makeReference(Experiment* experiment, int group, const Trial* own, double timeout);

/* The same for a candidate that takes the place of a program's own solver which fails. It replaces
 * the group's earlier reference. `trial` is a good run of the candidate. */
int makeReferenceFor(Experiment* experiment, const Candidate* candidate, const Trial* trial,
                     double timeout);

/* Gives a trial that did not fail its judgement, and notes that in its profile. */
void holdAgainst(const Experiment* experiment, const Reference* reference, Trial* trial);

void freeReference(Reference* reference);

#endif
