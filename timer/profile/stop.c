/* Compares the places where threads and processes stood. */
#include "stop.h"

#include <math.h>

int sunTimerStopIsKnown(const sunTimerStop* stop) { return stop->within || stop->h != 0; }

double sunTimerStopStandstill(const sunTimerStop* stop) {
  if (!stop->within || isnan(stop->seconds)) return 0;
  return fmin(stop->seconds, stop->step_seconds);
}

int sunTimerStopOutweighs(const sunTimerStop* stop, const sunTimerStop* other) {
  if (!sunTimerStopIsKnown(stop) || !sunTimerStopIsKnown(other)) return sunTimerStopIsKnown(stop);
  if (!stop->within && !other->within) return isless(stop->step_seconds, other->step_seconds);
  return !other->within || sunTimerStopStandstill(stop) > sunTimerStopStandstill(other);
}
