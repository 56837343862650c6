/* The entries of a program's mass matrix: from the matrix that its function fills, or detected in
 * its products as those of a Jacobian are. */
#ifndef SUNTIMER_CHOICE_MASS_ENTRIES_H
#define SUNTIMER_CHOICE_MASS_ENTRIES_H

#include "choice/offer.h"
#include "sparse/jacobian.h"

/* It starts out zeroed, and must not move. */
typedef struct {
  const sunTimerMassOffer* offer;
  const sunTimerIntegrator* integrator;
  sunTimerJacobian found; /* its matrix is the mass matrix, and its pattern only grows */
  sunTimerReal time;      /* of that */
  sunTimerJacobian fresh; /* of the last detection from scratch */
  void* work[3];
  void* views[2]; /* empty vectors, for a product */
} sunTimerMassEntries;

/* `y` is any state vector. After a failure, the entries may still be freed. */
sunTimerSparseStatus sunTimerMassEntriesCreate(sunTimerMassEntries* entries,
                                               const sunTimerOffer* offer,
                                               const sunTimerIntegrator* integrator, void* y);
void sunTimerMassEntriesFree(sunTimerMassEntries* entries);

/* Makes entries->found.matrix that of this time. */
sunTimerSparseStatus sunTimerMassEntriesRead(sunTimerMassEntries* entries, sunTimerReal time);

/* Once there are error weights: holds detected entries against one more product, of a vector whose
 * components have the sizes of their tolerances. */
sunTimerSparseStatus sunTimerMassEntriesCheck(sunTimerMassEntries* entries);

/* The smallest of the columns' largest entries. */
double sunTimerMassEntriesScale(const sunTimerMassEntries* entries);

#endif
