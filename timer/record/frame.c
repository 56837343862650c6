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

void sunTimerFrameAddWaiting(sunTimerFrame* frame) {
  sunTimerLog* log = frame->log;
  sunTimerWaitingCounters* waiting = &log->waiting_counters;
  sunTimerNextVersion(&waiting->version);
  SUNTIMER_STORE(waiting->frame, NULL);
  for (int i = 0; i < log->counter_count; i++) {
    long long sum = log->counters[i];
    sunTimerAddChange(waiting->to[i], &frame->counters[i], &sum);
    SUNTIMER_STORE(log->counters[i], sum);
  }
  sunTimerNextVersion(&waiting->version);
}

void sunTimerFrameCount(sunTimerFrame* frame) {
  if (!frame->counted) return;
  if (sunTimerFrameCountersWait(frame)) sunTimerFrameAddWaiting(frame);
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

void sunTimerFrameCountAndWait(sunTimerFrame* frame) {
  sunTimerLog* log = frame->log;
  sunTimerWaitingCounters* waiting = &log->waiting_counters;
  sunTimerFrameCount(frame);
  if (!frame->counted->show_counters || frame->counters_total == ULONG_MAX) return;
  if (waiting->frame) sunTimerFrameAddWaiting(waiting->frame); /* of a call that a jump has left */
  sunTimerNextVersion(&waiting->version);
  for (int i = 0; i < log->counter_count; i++) {
    SUNTIMER_STORE(waiting->from[i], frame->counters[i]);
    SUNTIMER_STORE(waiting->to[i], frame->counters[i]);
  }
  SUNTIMER_STORE(waiting->frame, frame);
  sunTimerNextVersion(&waiting->version);
}

void sunTimerFrameCreditSteps(sunTimerFrame* frame, long long taken) {
  const long long uncounted = taken - frame->steps_counted;
  if (!frame->counted || frame->log->steps_counter < 0 || uncounted <= 0) return;
  SUNTIMER_ADD(frame->log->counters[frame->log->steps_counter], uncounted);
  frame->steps_credited += uncounted;
  frame->steps_counted = taken;
}
