/* The region trace of SUNTIMER_TRACE. Nothing here is called for a visit unless that is set. */
#ifndef SUNTIMER_TRACE_H
#define SUNTIMER_TRACE_H

#include "../system/counter.h"

/* The buffer of one thread. */
typedef struct sunTimerTrace sunTimerTrace;

/* Whether to trace the visit that begins now. The first call makes the thread's buffer. */
int sunTimerTraceWants(sunTimerTrace** trace, int thread, int id);

/* Adds a wanted visit, or one stretch of a visit that overlaps others. */
void sunTimerTraceAdd(sunTimerTrace* trace, int id, sunTimerTicks start, sunTimerTicks ticks);

void sunTimerTraceForked(void);

/* Completes the file. The caller holds the output lock. */
void sunTimerTraceFinish(int even_if_empty);

#endif
