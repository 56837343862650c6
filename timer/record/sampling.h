/* SUNTIMER_SAMPLE: which steps are timed inside, and which only have their calls counted.
 *
 * Each function is for the innermost open frame, which takes steps. */
#ifndef SUNTIMER_SAMPLING_H
#define SUNTIMER_SAMPLING_H

#include "frame.h"

/* Whether the frame's steps go under a node of their own. */
static inline int sunTimerIsSampling(const sunTimerFrame* frame) {
  return SUNTIMER_UNLIKELY(frame->phase != SUNTIMER_PHASE_EXACT);
}

static inline sunTimerNodeKind sunTimerSamplingKind(const sunTimerFrame* frame) {
  return frame->phase == SUNTIMER_PHASE_TIMED ? SUNTIMER_NODE_TIMED_STEPS
                                              : SUNTIMER_NODE_COUNTED_STEPS;
}

/* Opens that node. */
static inline void sunTimerSamplingOpen(const sunTimerFrame* frame, sunTimerTicks now) {
  sunTimerTree* tree = frame->tree;
  sunTimerNodeRecord* top = sunTimerTop(tree);
  sunTimerNodeRecord** node =
      frame->phase == SUNTIMER_PHASE_TIMED ? &top->timed_steps : &top->counted_steps;
  if (!*node)
    *node = sunTimerTreeChild(
        tree, (sunTimerKey){.kind = sunTimerSamplingKind(frame), .id = SUNTIMER_NO_ID});
  if (*node) sunTimerLivePush(&tree->live, &(*node)->live, now);
}

static inline void sunTimerSamplingClose(const sunTimerFrame* frame, sunTimerTicks now) {
  sunTimerNodeRecord* node = sunTimerTop(frame->tree);
  if (node->key.kind != sunTimerSamplingKind(frame))
    node = sunTimerTreeFind(frame->tree, sunTimerSamplingKind(frame), SUNTIMER_NO_ID);
  if (node) sunTimerTreeCloseFrequent(frame->tree, node, now);
}

/* The steps taken in this call by which the module must be called again. Counted steps do not see
 * the clock, so they are held to a part of all steps so far. That keeps the timeline even. */
static inline long long sunTimerSamplingLimit(const sunTimerFrame* frame, long long taken) {
  enum { PART = 32 };
  if (SUNTIMER_LIKELY(frame->phase != SUNTIMER_PHASE_COUNTED)) return frame->phase_end;
  const long long left = frame->phase_end - taken;
  const long long most = (frame->log->sampler.steps - left) / PART;
  return taken + (left < most ? left : most);
}

/* Chooses the phase after the one that has just ended. */
void sunTimerSamplingAdvance(sunTimerFrame* frame);

/* Learns from the ticks that the batch has been given since the last call, or estimates their
 * split. */
void sunTimerSamplingSplit(sunTimerFrame* frame);

/* The ticks of an attempt that has just been rejected: as measured, or else an estimate. */
sunTimerTicks sunTimerSamplingRejection(sunTimerFrame* frame, sunTimerCause cause);

#endif
