/* Lets each rank take differences of its own block of the Jacobian, with a function that
 * communicates.
 *
 * Groups of ranks take turns, so that no neighbour moves while a rank measures. Each evaluation
 * begins with a reduction that tells whether any rank still needs one, and all ranks then make it.
 * So a rank's search and colours are as in a serial run, and need not be like another's. */
#ifndef SUNTIMER_CHOICE_TURNS_H
#define SUNTIMER_CHOICE_TURNS_H

#include "groups.h"
#include "sparse/jacobian.h"

/* It starts out zeroed, and must stay where it is. */
typedef struct {
  sunTimerRanks ranks;
  sunTimerEvaluator evaluator; /* calls the function with no reduction before */
  sunTimerNeighbours neighbours;
  sunTimerGroups groups; /* none before the first update */
  int is_detecting;      /* this rank searches for entries */
  int has_detected;      /* some rank did, in the last update */
  int has_regrouped;     /* the last update began the pattern anew, and its revisions with it */
} sunTimerTurns;

/* Takes the program's function in `model`, and leaves there the model for this rank's Jacobian. */
sunTimerSparseStatus sunTimerTurnsCreate(sunTimerTurns* turns, sunTimerRanks ranks,
                                         sunTimerModel* model);
void sunTimerTurnsFree(sunTimerTurns* turns);

/* How a rank updates its Jacobian when its turn has come. */
typedef struct {
  sunTimerSparseStatus (*update)(void* context, const sunTimerState* state);
  void* context;
  sunTimerJacobian* jacobian;
  int is_repeated; /* it must come out the same in a replay, so the groups stay */
} sunTimerTurn;

/* All ranks call this, and get the same kind of status. */
sunTimerSparseStatus sunTimerTurnsTake(sunTimerTurns* turns, const sunTimerTurn* turn,
                                       const sunTimerState* state);

#endif
