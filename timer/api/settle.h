/* What a query or a report does first. */
#ifndef SUNTIMER_SETTLE_H
#define SUNTIMER_SETTLE_H

#include "../process/process.h"
#include "../record/calling_thread.h"
#include "../record/jumps.h"

/* Starts the module, and ends what a jump has left open on this thread.
 * `stack` is SUNTIMER_STACK() in the public function. */
static inline void sunTimerSettle(const void* stack) {
  sunTimerBegin();
  sunTimerRecorder* recorder = sunTimerAttachIfKnown();
  if (recorder) sunTimerJumpsCheckStack(&recorder->frames, stack);
}

#endif
