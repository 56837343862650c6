/* How far a run's solution lies from the reference's. */
#ifndef SUNTIMER_DISTANCE_H
#define SUNTIMER_DISTANCE_H

#include "solution.h"

typedef struct {
  /* The root mean square over the components, in units of the program's tolerances, at the worst
   * time of the worst solve. Infinite for values that are not finite. NaN if the two have no solve
   * and time in common. */
  double error;
  int is_far; /* some solve has hardly two digits in common with the reference */
} Distance;

Distance distanceFrom(const Solution* reference, const Solution* solution);

#endif
