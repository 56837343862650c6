/* What every public function and probe does first and last for the thread that calls it. */
#include "calling_thread.h"

#include "../notes/warnings.h"

sunTimerRecorder* sunTimerAttachSlowly(void) {
  sunTimerRecorder* recorder = sunTimerThreadRecorder;
  if (!recorder) recorder = sunTimerRecorderTake();
  if (!recorder) {
    sunTimerWarn(SUNTIMER_WARN_MEMORY);
    return NULL;
  }
  sunTimerRecorderCatchUp(recorder);
  if (!SUNTIMER_PEEK(recorder->tree.live.may_open) && sunTimerIsEnabled()) {
    recorder->tree.listener->will_record();
    sunTimerRecorderAllowInline(recorder);
  }
  return recorder;
}

sunTimerRecorder* sunTimerAttachIfKnown(void) {
  sunTimerRecorder* recorder = sunTimerThreadRecorder;
  if (recorder) sunTimerRecorderCatchUp(recorder);
  return recorder;
}

void sunTimerUpkeep(sunTimerRecorder* recorder, sunTimerTicks now) {
  sunTimerTicks valid = 0;
  if (!sunTimerIsDue(now, recorder->upkeep_due) && recorder->rate > 0) return;
  recorder->rate = sunTimerClockRate(&valid);
  recorder->upkeep_due = now + (valid < SUNTIMER_MAX_LAG ? valid : SUNTIMER_MAX_LAG);
  recorder->tree.listener->time_passes();
}
