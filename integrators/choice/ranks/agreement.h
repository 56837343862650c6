/* How the ranks that share a vector decide together. They use its own reduction, so we link no MPI.
 * All of them must make each call, in the same order. */
#ifndef SUNTIMER_CHOICE_AGREEMENT_H
#define SUNTIMER_CHOICE_AGREEMENT_H

#include "sparse/matrix.h"
#include "sundials/call/functions.h"

typedef struct {
  const sunTimerFunctions* functions;
  void* vector; /* a distributed one, which stays unchanged; with NULL this process is alone */
} sunTimerRanks;

/* Replaces each value by its sum over the ranks. */
void sunTimerRanksSum(sunTimerRanks ranks, sunTimerReal* values, int count);

/* Whether this holds on any rank. */
static inline int sunTimerRanksAny(sunTimerRanks ranks, int holds) {
  sunTimerReal count = holds ? 1 : 0;
  sunTimerRanksSum(ranks, &count, 1);
  return holds || count > 0;
}

/* The status with which this rank goes on. A failure that no smaller step cures keeps its cause
 * where it arose, and is SPARSE_FAILED elsewhere. */
sunTimerSparseStatus sunTimerRanksAgree(sunTimerRanks ranks, sunTimerSparseStatus status);

/* Whether all ranks have this text. */
int sunTimerRanksShare(sunTimerRanks ranks, const char* text);

#endif
