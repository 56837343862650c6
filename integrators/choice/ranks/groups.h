/* Puts the ranks into groups in which none is another's neighbour. */
#ifndef SUNTIMER_CHOICE_GROUPS_H
#define SUNTIMER_CHOICE_GROUPS_H

#include "neighbours.h"

typedef struct {
  int own, count;
} sunTimerGroups;

/* A chain or a chessboard of ranks gets two groups, whatever its size. */
sunTimerSparseStatus sunTimerGroupRanks(sunTimerRanks ranks, const sunTimerNeighbours* neighbours,
                                        sunTimerGroups* groups);

#endif
