/* Makes Jacobians repeatable, for an integrator that takes its steps again from a checkpoint.
 *
 * It has room for just the steps of its first pass, so each Jacobian must come out the same to the
 * last bit, though the pattern may have grown since. */
#ifndef SUNTIMER_SPARSE_JOURNAL_H
#define SUNTIMER_SPARSE_JOURNAL_H

#include "jacobian.h"

/* One call of the first pass. */
typedef struct {
  long step;
  uint64_t state; /* a hash */
  int pattern;    /* the number of the one that it ended with */
  sunTimerSparseStatus status;
} sunTimerJournalEntry;

/* It starts out zeroed. */
typedef struct {
  sunTimerJournalEntry* entries; /* of the latest solve, by their steps */
  size_t count, capacity;
  sunTimerSparse first_patterns; /* for each entry, the number of the first pattern that had it */
  int newest, loaded;            /* numbers of patterns, from 1; the Jacobian has the second */
  int thinned;                   /* the number that stands for a thinned Jacobian, or 0 */
} sunTimerJournal;

/* As sunTimerJacobianUpdate, for an integrator that has taken `step` steps. */
sunTimerSparseStatus sunTimerJournalUpdate(sunTimerJournal* journal, sunTimerJacobian* jacobian,
                                           const sunTimerState* state, long step);

void sunTimerJournalFree(sunTimerJournal* journal);

#endif
