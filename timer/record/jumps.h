/* The one place that decides that an entry point was left without returning: by longjmp, by an
 * exception, or for another coroutine. Each function is for the calling thread's own frames. */
#ifndef SUNTIMER_JUMPS_H
#define SUNTIMER_JUMPS_H

#include "frames.h"

/* Suspends the frames that cannot be callers of a function whose frame is at `stack`. */
void sunTimerJumpsCheckStack(sunTimerFrames* frames, const void* stack);

/* Whether that would suspend any. */
static inline int sunTimerJumpsMayShow(const sunTimerFrames* frames, const void* stack) {
  return (uintptr_t)stack >= frames->stack;
}

/* As sunTimerJumpsCheckStack, for an entry point that is being called. The solver's own earlier
 * calls end for good, unless this one can be inside them. */
void sunTimerJumpsCheckEntry(sunTimerFrames* frames, const sunTimerSite* site,
                             sunTimerHandle* handle, const void* stack, const void* caller);

/* The solver is being initialized anew, or freed: ends the calls that this cannot be inside. */
void sunTimerJumpsCheckRestart(sunTimerFrames* frames, sunTimerHandle* handle);
void sunTimerJumpsCheckFree(sunTimerFrames* frames, sunTimerHandle* handle);

/* This frame's own code is running: makes it the innermost open one. */
void sunTimerJumpsReturnTo(sunTimerFrames* frames, sunTimerFrame* frame);

/* An open node of the innermost frame is about to close: abandons the probes above it. */
void sunTimerJumpsAbandonProbes(sunTimerTree* tree, const sunTimerNodeRecord* node);

/* The thread is ending: suspends all frames, and abandons all probes. */
void sunTimerJumpsLeaveAll(sunTimerFrames* frames);

#endif
