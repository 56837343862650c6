/* How far one solve, or a run's solves, lie from the reference's. */
#ifndef SUNTIMER_DISTANCE_H
#define SUNTIMER_DISTANCE_H

#include "solution.h"

/* Of one quantity, in its worst component at the worst time. Infinite for a value that is not
 * finite. */
typedef struct {
  double tolerances;
  double relative;    /* the same, as a part of the value or of the elapsed time */
  size_t count;       /* of the states or times that were compared */
  size_t other_count; /* of those states that, as a whole, have hardly two digits in common */
} Error;

/* All zeros is that of no solves. */
typedef struct {
  Error errors[QUANTITY_COUNT];
  char other_work[128]; /* how the first solve that differs in its work does so; or "" */
  int is_unseen;        /* a quantity of some solve has no time in common with the reference */
} Distance;

/* Adds a solve to the distance. `number` is what a message calls it. */
void addDistance(Distance* distance, const Solve* reference, const Solve* solve, size_t number);

/* The largest error in tolerances, or NaN if nothing was compared. */
double largestError(const Distance* distance);

/* Such as "a sensitivity". */
const char* quantityName(Quantity quantity);

#endif
