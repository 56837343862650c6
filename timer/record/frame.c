/* The counters that a call of an entry point takes to its solver's log. */
#include "frame.h"

void sunTimerFrameCount(sunTimerFrame* frame) {
  const sunTimerPackage* package = frame->counted;
  if (!package) return;
  long long* sums = frame->log->counters;
  if (!frame->counters_known) {
    package->count(frame->mem, frame->counters);
    frame->counters_known = 1;
    frame->counters_total = ULONG_MAX;
  } else if (frame->log->steps_counter < 0) {
    frame->counters_total = package->add_changes(frame->mem, frame->counters, sums);
  } else {
    long long* steps = &sums[frame->log->steps_counter];
    const long long steps_before = *steps;
    frame->counters_total = package->add_changes(frame->mem, frame->counters, sums);
    SUNTIMER_ADD(*steps, -frame->steps_credited);
    frame->steps_counted += *steps - steps_before;
  }
  frame->steps_credited = 0;
}

void sunTimerFrameCreditSteps(sunTimerFrame* frame, long long taken) {
  const long long uncounted = taken - frame->steps_counted;
  if (!frame->counted || frame->log->steps_counter < 0 || uncounted <= 0) return;
  SUNTIMER_ADD(frame->log->counters[frame->log->steps_counter], uncounted);
  frame->steps_credited += uncounted;
  frame->steps_counted = taken;
}
