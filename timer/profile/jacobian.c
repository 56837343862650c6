/* How patterns and checks of a Jacobian add up. */
#include "jacobian.h"

const char* const sunTimerJacobianVerdicts[SUNTIMER_JACOBIAN_VERDICT_COUNT] = {
    "unchecked", "right", "approximate", "wrong"};

void sunTimerPatternAdd(sunTimerPattern* sum, const sunTimerPattern* part) {
  if (part->unknowns && (!sum->unknowns || part->nonzeros > sum->nonzeros)) *sum = *part;
}

void sunTimerJacobianCheckAdd(sunTimerJacobianCheck* sum, const sunTimerJacobianCheck* part) {
  const long long points = sum->points + part->points;
  if (part->verdict > sum->verdict) *sum = *part;
  sum->points = points;
}
