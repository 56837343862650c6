/* The region trace of SUNTIMER_TRACE. Nothing here is called for a visit unless that is set. */
#ifndef SUNTIMER_TRACE_H
#define SUNTIMER_TRACE_H

#include "../record/listener.h"

/* Shared. Not zero while the program wants its visits traced. */
extern int sunTimerTracing;

/* A listener's `wants_visit` and `add_visit`. The first call makes the thread's buffer. */
int sunTimerTraceWants(sunTimerTrace** trace, int thread, int id);
void sunTimerTraceAdd(sunTimerTrace* trace, int id, sunTimerTicks start, sunTimerTicks ticks);

void sunTimerTraceForked(void);

/* Completes the file. The caller holds the output lock. */
void sunTimerTraceFinish(int even_if_empty);

#endif
