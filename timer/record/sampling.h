/* SUNTIMER_SAMPLE: which steps are timed inside, and which only have their calls counted.
 *
 * Each function is for the innermost open frame, which takes steps. */
#ifndef SUNTIMER_SAMPLING_H
#define SUNTIMER_SAMPLING_H

#include "frame.h"

/* Whether the frame's steps go under a node of their own. */
static inline int sunTimerIsSampling(const sunTimerFrame* frame) {
  return frame->phase != SUNTIMER_NODE_ENTRY;
}

/* Opens and closes that node. */
void sunTimerSamplingOpen(sunTimerFrame* frame, sunTimerTicks now);
void sunTimerSamplingClose(sunTimerFrame* frame, sunTimerTicks now);

/* Chooses the phase after the one that has just ended. */
void sunTimerSamplingAdvance(sunTimerFrame* frame);

/* Learns from ticks that the batch has just been given, or estimates their split. */
void sunTimerSamplingSplit(sunTimerFrame* frame, sunTimerTicks ticks);

/* The ticks of an attempt that has just been rejected: as measured, or else an estimate. */
sunTimerTicks sunTimerSamplingRejection(sunTimerFrame* frame, sunTimerCause cause);

#endif
