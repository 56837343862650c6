/* The region trace of SUNTIMER_TRACE. Nothing here is called for a visit unless that is set. */
#ifndef SUNTIMER_TRACE_H
#define SUNTIMER_TRACE_H

#include "recorder.h"

/* Whether to trace the visit that begins now. */
int sunTimerTraceWants(sunTimerRecorder* recorder, int id);

/* Adds a wanted visit, or one stretch of a visit that overlaps others. */
void sunTimerTraceAdd(sunTimerRecorder* recorder, int id, sunTimerTicks start, sunTimerTicks ticks);

void sunTimerTraceForked(void);

/* Completes the file, with the visits that the calling thread, if it records, still has open. */
void sunTimerTraceAtExit(sunTimerRecorder* mine);

#endif
