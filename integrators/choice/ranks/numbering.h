/* Numbers the ranks from 0. A vector does not tell MPI's own numbers. */
#ifndef SUNTIMER_CHOICE_NUMBERING_H
#define SUNTIMER_CHOICE_NUMBERING_H

#include "agreement.h"

typedef struct {
  int own, count;
} sunTimerRankNumber;

/* Ranks whose `values` differ get the same numbers in each run. */
sunTimerSparseStatus sunTimerNumberRanks(sunTimerRanks ranks, const sunTimerReal* values,
                                         int length, sunTimerRankNumber* number);

#endif
