/* How patterns and checks of a Jacobian add up. */
#include "jacobian.h"

void sunTimerPatternAdd(sunTimerPattern* sum, const sunTimerPattern* part) {
  if (part->unknowns && (!sum->unknowns || part->nonzeros > sum->nonzeros)) *sum = *part;
}

void sunTimerJacobianCheckAdd(sunTimerJacobianCheck* sum, const sunTimerJacobianCheck* part) {
  const long long points = sum->points + part->points;
  if (part->verdict > sum->verdict) *sum = *part;
  sum->points = points;
}
