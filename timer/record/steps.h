/* What an entry point's steps add to its solver's log: the timeline, rejections and restarts.
 *
 * Unless it says otherwise, a function is for the innermost open frame, and leaves the solver
 * alone.
 */
#ifndef SUNTIMER_STEPS_H
#define SUNTIMER_STEPS_H

#include "frame.h"
#include "sampling.h"

/* After a frame's node has opened, and before it closes. The frame may be of any kind. */
void sunTimerStepsBegin(sunTimerFrame* frame, sunTimerTicks now);
void sunTimerStepsEnd(sunTimerFrame* frame, sunTimerTicks now);

/* Whether all that the frame does to the batch is to add time to it. */
static inline int sunTimerStepsOnlyWait(const sunTimerFrame* frame, const sunTimerBatch* batch) {
  return SUNTIMER_LIKELY(batch->shown && batch->task != SUNTIMER_ATTEMPT_FILE_STEP &&
                         !frame->recovery.steps_left);
}

/* In place of sunTimerStepsBegin, for a frame that is as its solver's last call left it. */
static inline void sunTimerStepsBeginAgain(sunTimerFrame* frame, sunTimerTicks now) {
  sunTimerBatch* batch = &frame->tree->live.batch;
  if (sunTimerStepsOnlyWait(frame, batch)) {
    frame->steps_counted = batch->taken;
    batch->deadline += now - batch->since;
    batch->since = now;
    if (sunTimerIsSampling(frame)) sunTimerSamplingOpen(frame, now);
  } else {
    frame->steps_counted = 0;
    sunTimerStepsBegin(frame, now);
  }
}

/* In place of sunTimerStepsEnd, for such a frame. It leaves a batch waiting for the next call. */
void sunTimerStepsEndAndWait(sunTimerFrame* frame, sunTimerTicks now);

/* The same, with the usual case inline. */
static inline void sunTimerStepsEndAgain(sunTimerFrame* frame, sunTimerTicks now) {
  sunTimerBatch* batch = &frame->tree->live.batch;
  if (sunTimerStepsOnlyWait(frame, batch) &&
      SUNTIMER_LIKELY(!sunTimerIsDue(now, batch->deadline))) {
    if (sunTimerIsSampling(frame)) sunTimerSamplingClose(frame, now);
    batch->work.ticks += sunTimerSince(batch->since, now);
    batch->since = now;
    frame->recovery.h = batch->h;
    frame->setup.t = batch->work.t;
    batch->log->sampler.phase = frame->phase;
    batch->log->sampler.steps_left = frame->phase_end - batch->taken;
    sunTimerLogShowWaiting(batch->log, &batch->work);
  } else {
    sunTimerStepsEndAndWait(frame, now);
  }
}

/* Before sunTimerStepsBegin: the solver has been initialized anew. */
void sunTimerStepsRestart(sunTimerFrame* frame);

/* Begins an attempt, after filing the step before it if that is due. May read the solver. */
void sunTimerStepsAttempt(sunTimerFrame* frame);

void sunTimerStepsReject(sunTimerFrame* frame, sunTimerCause cause);

/* Puts the waiting steps of all open frames, from `top` outwards, where a snapshot finds them. */
void sunTimerStepsPublish(sunTimerTree* tree, sunTimerFrame* top);

/* Drops all work that was waiting before a reset. `top` may be NULL. */
void sunTimerStepsForget(sunTimerTree* tree, sunTimerFrame* top, sunTimerTicks now);

#endif
