/* Finds the other ranks on whose unknowns this rank's rows depend, from the function's values. */
#ifndef SUNTIMER_CHOICE_NEIGHBOURS_H
#define SUNTIMER_CHOICE_NEIGHBOURS_H

#include "numbering.h"
#include "sparse/evaluator.h"

/* It starts out zeroed, and owns all that a search allocates, in case the function throws. */
typedef struct {
  sunTimerRankNumber number;
  unsigned char* is_neighbour; /* for each rank; a later search only adds to them */
  int count;

  unsigned char* is_suspect;
  sunTimerReal *base_f, *noise;
} sunTimerNeighbours;

/* Searches at the evaluator's base point. All ranks call the function equally often, and get the
 * same kind of status. It may take a rank for a neighbour that is none, if there are over 61. */
sunTimerSparseStatus sunTimerNeighboursFind(sunTimerNeighbours* neighbours, sunTimerRanks ranks,
                                            sunTimerEvaluator* evaluator);

void sunTimerNeighboursFree(sunTimerNeighbours* neighbours);

#endif
