/* Turns a vector into the values of a stored state, as format.h describes them. Plain arrays only.
 */
#ifndef SUNTIMER_SOLUTION_SUMMARY_H
#define SUNTIMER_SOLUTION_SUMMARY_H

#include <stddef.h>

#include "format.h"

/* The tolerance of component i is rtol * |y| + factor * (atols ? atols[i] : 1). */
typedef struct {
  double rtol, factor;
  const double* atols;
} Scale;

/* Fills the zeroed values of a state, and its `rtol`. `slopes` is NULL where they are not known. */
void summarize(StoredState* state, Scale scale, const double* y, const double* slopes,
               double elapsed);

/* The hash by which a solve is known in other runs. */
uint64_t hashOfStart(int rank, double t, const double* y, size_t length);

/* A program that takes one step a call stops at other times in each run, so its states are stored
 * on a grid. This gives the grid's next time after `after`, within a step that has the given size
 * and ends at `end`; or NaN. Of two runs, the one with the longer steps has no time that the other
 * lacks. */
double nextGridTime(double start, double after, double step, double end);

#endif
