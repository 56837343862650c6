/* What every public function and probe does first and last for the thread that calls it. */
#ifndef SUNTIMER_CALLING_THREAD_H
#define SUNTIMER_CALLING_THREAD_H

#include "recorder.h"

sunTimerRecorder* sunTimerAttachSlowly(void);

/* The calling thread's recorder, made if need be and up to date with any reset; NULL without
 * memory.
 */
static inline sunTimerRecorder* sunTimerAttach(void) {
  const sunTimerCachedRecorder* cached = sunTimerCached();
  if (SUNTIMER_LIKELY(cached && SUNTIMER_PEEK(cached->recorder->tree.live.may_open)))
    return cached->recorder;
  return sunTimerAttachSlowly();
}

/* The same, but NULL where the thread has none yet. */
sunTimerRecorder* sunTimerAttachIfKnown(void);

/* Before a query or a report: starts the module, and ends what a jump has left open on this thread.
 * `stack` is SUNTIMER_STACK() in the public function. */
void sunTimerSettle(const void* stack);

/* Renews the rate and writes the files of SUNTIMER_INTERVAL, if that is due. */
void sunTimerUpkeep(sunTimerRecorder* recorder, sunTimerTicks now);

#endif
