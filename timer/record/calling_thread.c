/* What every public function and probe does first and last for the thread that calls it. */
#include "calling_thread.h"

#include "jumps.h"
#include "output.h"
#include "process.h"
#include "warnings.h"

sunTimerRecorder* sunTimerAttachSlowly(void) {
  sunTimerRecorder* recorder = sunTimerThreadRecorder;
  if (!recorder) {
    sunTimerBegin();
    recorder = sunTimerRecorderTake();
  }
  if (!recorder) {
    sunTimerWarn(SUNTIMER_WARN_MEMORY);
    return NULL;
  }
  sunTimerRecorderCatchUp(recorder);
  if (!SUNTIMER_PEEK(recorder->tree.live.may_open) && sunTimerIsEnabled()) {
    sunTimerCopyRecords();
    sunTimerRecorderAllowInline(recorder);
  }
  return recorder;
}

sunTimerRecorder* sunTimerAttachIfKnown(void) {
  sunTimerRecorder* recorder = sunTimerThreadRecorder;
  if (recorder) sunTimerRecorderCatchUp(recorder);
  return recorder;
}

void sunTimerSettle(const void* stack) {
  sunTimerBegin();
  sunTimerRecorder* recorder = sunTimerAttachIfKnown();
  if (recorder) sunTimerJumpsCheckStack(&recorder->frames, stack);
}

void sunTimerUpkeep(sunTimerRecorder* recorder, sunTimerTicks now) {
  sunTimerTicks valid = 0;
  if (!sunTimerIsDue(now, recorder->upkeep_due) && recorder->rate > 0) return;
  recorder->rate = sunTimerClockRate(&valid);
  recorder->upkeep_due = now + (valid < SUNTIMER_MAX_LAG ? valid : SUNTIMER_MAX_LAG);
  sunTimerOutputIfDue();
}
