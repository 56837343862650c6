/* The counters that a call of an entry point takes to its solver's log. */
#include "frame.h"

static void addChanges(sunTimerFrame* frame) {
  const sunTimerPackage* package = frame->counted;
  long long* sums = frame->log->counters;
  if (package->add_changes) {
    frame->counters_total = package->add_changes(frame->mem, frame->counters, sums);
    return;
  }
  long counters[SUNTIMER_MAX_COUNTERS];
  frame->counters_total = ULONG_MAX;
  package->count(frame->mem, counters);
  for (int i = 0; i < package->counter_count; i++)
    sunTimerAddChange(counters[i], &frame->counters[i], &sums[i]);
}

void sunTimerFrameCount(sunTimerFrame* frame) {
  if (!frame->counted) return;
  if (!frame->counters_known) {
    frame->counted->count(frame->mem, frame->counters);
    frame->counters_known = 1;
    frame->counters_total = ULONG_MAX;
  } else if (frame->log->steps_counter < 0) {
    addChanges(frame);
  } else {
    long long* steps = &frame->log->counters[frame->log->steps_counter];
    const long long steps_before = *steps;
    addChanges(frame);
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
