/* What every public function and probe does first and last for the thread that calls it. */
#ifndef SUNTIMER_CALLING_THREAD_H
#define SUNTIMER_CALLING_THREAD_H

#include "recorder.h"

/* The two halves of sunTimerAttach. The first gives NULL where the second is needed, which includes
 * all the time that recording is off. */
static inline sunTimerRecorder* sunTimerAttachQuickly(void) {
  const sunTimerCachedRecorder* cached = sunTimerCached();
  sunTimerRecorder* recorder = SUNTIMER_LIKELY(cached) ? cached->recorder : sunTimerThreadRecorder;
  return SUNTIMER_LIKELY(recorder && SUNTIMER_PEEK(recorder->tree.live.may_open)) ? recorder : NULL;
}
sunTimerRecorder* sunTimerAttachSlowly(void);

/* The recorder of a frame, if sunTimerAttachQuickly would give that; else NULL. It is quicker
 * still. */
static inline sunTimerRecorder* sunTimerAttachByFrame(const sunTimerFrame* frame) {
  if (SUNTIMER_UNLIKELY(!frame)) return NULL;
  sunTimerRecorder* recorder = (sunTimerRecorder*)frame->tree;
  const int is_own = SUNTIMER_HAS_THREAD_POINTER
                         ? SUNTIMER_PEEK(recorder->thread) == sunTimerThreadPointer()
                         : recorder == sunTimerThreadRecorder;
  return SUNTIMER_LIKELY(is_own && SUNTIMER_PEEK(recorder->tree.live.may_open)) ? recorder : NULL;
}

/* The calling thread's recorder, made if need be and up to date with any reset; NULL without
 * memory.
 */
static inline sunTimerRecorder* sunTimerAttach(void) {
  sunTimerRecorder* recorder = sunTimerAttachQuickly();
  return SUNTIMER_LIKELY(recorder) ? recorder : sunTimerAttachSlowly();
}

/* The same, but NULL where the thread has none yet. */
sunTimerRecorder* sunTimerAttachIfKnown(void);

/* Before a query or a report: starts the module, and ends what a jump has left open on this thread.
 * `stack` is SUNTIMER_STACK() in the public function. */
void sunTimerSettle(const void* stack);

/* Renews the rate and writes the files of SUNTIMER_INTERVAL, if that is due. */
void sunTimerUpkeep(sunTimerRecorder* recorder, sunTimerTicks now);

#endif
