/* What every public function and probe does first and last for the thread that calls it. */
#ifndef SUNTIMER_CALLING_THREAD_H
#define SUNTIMER_CALLING_THREAD_H

#include "recorder.h"

/* The two halves of sunTimerAttach. The first gives NULL where the second is needed, which includes
 * all the time that recording is off. */
static inline sunTimerRecorder* sunTimerAttachQuickly(void) {
  sunTimerRecorder* recorder = sunTimerThreadRecorder;
  return SUNTIMER_LIKELY(recorder && SUNTIMER_PEEK(recorder->tree.live.may_open)) ? recorder : NULL;
}
sunTimerRecorder* sunTimerAttachSlowly(void);

/* The calling thread's recorder, made if need be and up to date with any reset; NULL without
 * memory. The module has started. */
static inline sunTimerRecorder* sunTimerAttach(void) {
  sunTimerRecorder* recorder = sunTimerAttachQuickly();
  return SUNTIMER_LIKELY(recorder) ? recorder : sunTimerAttachSlowly();
}

/* The same, but NULL where the thread has none yet. */
sunTimerRecorder* sunTimerAttachIfKnown(void);

/* Renews the rate and writes the files of SUNTIMER_INTERVAL, if that is due. */
void sunTimerUpkeep(sunTimerRecorder* recorder, sunTimerTicks now);

#endif
