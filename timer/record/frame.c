/* The counters that a call of an entry point takes to its solver's log. */
#include "frame.h"

static void addChanges(sunTimerFrame* frame, const long* counters) {
  const int count = frame->log->counter_count;
  long long* sums = frame->log->counters;
  for (int i = 0; i < count; i++) {
    const long before = frame->counters[i];
    if (counters[i] == before) continue;
    /* One that has fallen was zeroed in between. */
    SUNTIMER_ADD(sums[i], counters[i] - (counters[i] < before ? 0 : before));
    frame->counters[i] = counters[i];
  }
}

void sunTimerFrameCount(sunTimerFrame* frame) {
  long counters[SUNTIMER_MAX_COUNTERS];
  if (!frame->count) return;
  if (!frame->counters_known) {
    frame->count(frame->mem, frame->counters);
    frame->counters_known = 1;
    frame->steps_credited = 0;
    return;
  }
  frame->count(frame->mem, counters);
  if (frame->log->steps_counter < 0) {
    addChanges(frame, counters);
    return;
  }
  long long* steps = &frame->log->counters[frame->log->steps_counter];
  const long long steps_before = *steps;
  addChanges(frame, counters);
  SUNTIMER_ADD(*steps, -frame->steps_credited);
  frame->steps_credited = 0;
  frame->steps_counted += *steps - steps_before;
}

void sunTimerFrameCreditSteps(sunTimerFrame* frame, long long taken) {
  const long long uncounted = taken - frame->steps_counted;
  if (!frame->count || frame->log->steps_counter < 0 || uncounted <= 0) return;
  SUNTIMER_ADD(frame->log->counters[frame->log->steps_counter], uncounted);
  frame->steps_credited += uncounted;
  frame->steps_counted = taken;
}
