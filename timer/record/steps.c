/* What an entry point's steps add to its solver's log.
 *
 * Steps wait in the thread's batch while they stay in one interval of the timeline. All the time in
 * an entry point is given to the batch, so the timeline adds up to the tree. The batch of an
 * outermost call outlasts it: a program that takes one step a call goes on with the same one. */
#include "steps.h"

#include <float.h>
#include <string.h>

#include "../notes/log_timeline.h"

enum { MAX_RECOVERY_STEPS = 30 }; /* that one restart can be blamed for */

/* Member by member: to zero a whole struct GCC emits `rep stos`, which is slow to start. */
static inline void clearWork(sunTimerBatch* batch, double t) {
  sunTimerWork* work = &batch->work;
  work->t_from = t;
  work->t = t;
  work->h_min = DBL_MAX;
  work->h_max = 0;
  work->steps = 0;
  work->rejections = 0;
  work->order_sum = 0;
  work->ticks = 0;
  batch->ticks_seen = 0;
  memset(work->split, 0, sizeof work->split);
  memset(batch->split_seen, 0, sizeof batch->split_seen);
}

SUNTIMER_ALWAYS_INLINE void startBatch(sunTimerBatch* batch, sunTimerLog* log, double t,
                                       sunTimerTicks now) {
  batch->log = log;
  clearWork(batch, t);
  batch->allowance = sunTimerLogReach(log, t, &batch->low, &batch->high);
  batch->deadline = now + batch->allowance;
  batch->since = now;
  batch->attempt = now;
}

SUNTIMER_ALWAYS_INLINE void fileBatch(sunTimerBatch* batch) {
  if (SUNTIMER_UNLIKELY(batch->shown)) {
    sunTimerLogHideWaiting(batch->log);
    batch->shown = 0;
  }
  sunTimerLogWork(batch->log, &batch->work);
}

SUNTIMER_ALWAYS_INLINE void renewBatch(sunTimerBatch* batch, sunTimerTicks now) {
  fileBatch(batch);
  startBatch(batch, batch->log, sunTimerWorkEnd(&batch->work), now);
}

/* Gives the batch the time up to now. */
static inline void charge(sunTimerFrame* frame, sunTimerBatch* batch, sunTimerTicks now) {
  batch->work.ticks += sunTimerSince(batch->since, now);
  batch->since = now;
  if (sunTimerIsSampling(frame) || SUNTIMER_UNLIKELY(batch->taken >= frame->phase_end))
    sunTimerSamplingSplit(frame);
}

/* Tells the inline probes what to do until this file is next needed. */
static inline void instruct(const sunTimerFrame* frame, sunTimerBatch* batch) {
  batch->limit =
      frame->recovery.steps_left ? batch->taken + 1 : sunTimerSamplingLimit(frame, batch->taken);
  batch->task = frame->phase == SUNTIMER_PHASE_COUNTED ? SUNTIMER_ATTEMPT_NOTHING
                : frame->tree->inline_clock            ? SUNTIMER_ATTEMPT_READ_COUNTER
                                                       : SUNTIMER_ATTEMPT_READ_CLOCK;
}

static void chargeRecovery(sunTimerFrame* frame, sunTimerTicks now) {
  SUNTIMER_ADD(frame->log->restarts.ticks, sunTimerSince(frame->recovering_since, now));
}

static void countRecoveryStep(sunTimerFrame* frame, double h, sunTimerTicks now) {
  sunTimerRecovery* recovery = &frame->recovery;
  SUNTIMER_ADD(frame->log->restart_steps, 1);
  recovery->steps_left = SUNTIMER_LESS(h, recovery->h_to_regain) ? recovery->steps_left - 1 : 0;
  if (!recovery->steps_left) chargeRecovery(frame, now);
}

void sunTimerStepsRestart(sunTimerFrame* frame) {
  SUNTIMER_ADD(frame->log->restarts.count, 1);
  frame->recovery.h_to_regain = frame->recovery.h;
  frame->recovery.steps_left = MAX_RECOVERY_STEPS;
}

/* Whether the frame uses the batch as it finds it, and leaves it waiting. */
static int keepsBatch(const sunTimerFrame* frame) {
  return frame->kind == SUNTIMER_ENTRY_STEPS && !frame->outer;
}

void sunTimerStepsBegin(sunTimerFrame* frame, sunTimerTicks now) {
  sunTimerBatch* batch = &frame->tree->live.batch;
  if (!keepsBatch(frame)) {
    frame->outer_batch = *batch;
    batch->log = NULL;
    batch->shown = 0;
    batch->task = SUNTIMER_ATTEMPT_NOTHING;
    if (frame->kind != SUNTIMER_ENTRY_STEPS) return;
  }
  const double t = sunTimerSafeTime(frame->setup.t, 0);
  if (batch->log && batch->log == frame->log && batch->work.t == t) {
    batch->deadline = now + batch->allowance - batch->work.ticks;
    batch->since = now;
    batch->attempt = now;
  } else {
    if (batch->log) fileBatch(batch);
    startBatch(batch, frame->log, t, now);
  }
  batch->h = frame->recovery.h;
  batch->taken = 0;
  frame->recovering_since = now;
  frame->phase = frame->log->sampler.phase;
  frame->phase_end = frame->log->sampler.steps_left;
  instruct(frame, batch);
  if (sunTimerIsSampling(frame)) sunTimerSamplingOpen(frame, now);
}

static inline void leaveWaiting(const sunTimerFrame* frame, sunTimerBatch* batch) {
  sunTimerLogShowWaiting(frame->log, &batch->work);
  batch->shown = 1;
  instruct(frame, batch);
}

static void endSteps(sunTimerFrame* frame, sunTimerBatch* batch, sunTimerTicks now) {
  const int step_waits = batch->task == SUNTIMER_ATTEMPT_FILE_STEP;
  if (sunTimerIsSampling(frame)) sunTimerSamplingClose(frame, now);
  charge(frame, batch, now);
  if (frame->recovery.steps_left && step_waits) countRecoveryStep(frame, batch->h, now);
  if (frame->recovery.steps_left) chargeRecovery(frame, now);
  if (batch->taken >= frame->phase_end) sunTimerSamplingAdvance(frame);
  frame->log->sampler.phase = frame->phase;
  frame->log->sampler.steps_left = frame->phase_end - batch->taken;
  frame->recovery.h = batch->h;
  frame->setup.t = batch->work.t;

  batch->attempt = now;
  if (!keepsBatch(frame) || (batch->work.steps && !sunTimerBatchMayWait(batch))) {
    fileBatch(batch);
    batch->log = NULL;
  } else {
    leaveWaiting(frame, batch);
  }
}

void sunTimerStepsEnd(sunTimerFrame* frame, sunTimerTicks now) {
  sunTimerBatch* batch = &frame->tree->live.batch;
  if (frame->kind == SUNTIMER_ENTRY_STEPS) endSteps(frame, batch, now);
  if (!keepsBatch(frame)) *batch = frame->outer_batch;
}

void sunTimerStepsEndAndWait(sunTimerFrame* frame, sunTimerTicks now) {
  sunTimerBatch* batch = &frame->tree->live.batch;
  endSteps(frame, batch, now);
  if (batch->log) return;
  startBatch(batch, frame->log, sunTimerWorkEnd(&batch->work), now);
  leaveWaiting(frame, batch);
}

static void changePhase(sunTimerFrame* frame, sunTimerTicks now) {
  if (sunTimerIsSampling(frame)) sunTimerSamplingClose(frame, now);
  sunTimerSamplingAdvance(frame);
  sunTimerSamplingOpen(frame, now);
}

static void fileStep(sunTimerFrame* frame, sunTimerBatch* batch, sunTimerTicks now) {
  if (SUNTIMER_UNLIKELY(frame->recovery.steps_left)) countRecoveryStep(frame, batch->h, now);
  charge(frame, batch, now);
  batch->attempt = now;
  if (SUNTIMER_LIKELY(!sunTimerBatchMayWait(batch))) renewBatch(batch, now);
  if (SUNTIMER_UNLIKELY(!frame->counters_known) ||
      SUNTIMER_UNLIKELY(sunTimerIsDue(now, frame->counted_at + SUNTIMER_MAX_LAG))) {
    sunTimerFrameCount(frame);
    frame->counted_at = now;
  }
  if (SUNTIMER_UNLIKELY(batch->taken >= frame->phase_end)) changePhase(frame, now);
  instruct(frame, batch);
}

SUNTIMER_HOT void sunTimerStepsAttempt(sunTimerFrame* frame) {
  sunTimerBatch* batch = &frame->tree->live.batch;
  if (SUNTIMER_LIKELY(batch->task == SUNTIMER_ATTEMPT_FILE_STEP)) {
    fileStep(frame, batch, sunTimerNow(frame->tree));
  } else if (batch->task != SUNTIMER_ATTEMPT_NOTHING) {
    batch->attempt = sunTimerNow(frame->tree);
  }
}

SUNTIMER_HOT void sunTimerStepsReject(sunTimerFrame* frame, sunTimerCause cause) {
  sunTimerLiveCost* rejected = &frame->log->rejected[cause];
  const sunTimerTicks ticks = sunTimerSamplingRejection(frame, cause);
  SUNTIMER_ADD(rejected->count, 1);
  SUNTIMER_ADD(rejected->ticks, ticks);
  frame->tree->live.batch.work.rejections++;
  sunTimerWatchRejection(&frame->log->watch);
}

void sunTimerStepsPublish(sunTimerTree* tree, sunTimerFrame* top) {
  const sunTimerTicks now = sunTimerNow(tree);
  sunTimerBatch* batch = &tree->live.batch;
  for (sunTimerFrame* frame = top; frame; batch = &frame->outer_batch, frame = frame->outer) {
    if (frame->kind != SUNTIMER_ENTRY_STEPS || !batch->log) continue;
    batch->work.ticks += sunTimerSince(batch->since, now);
    const sunTimerTicks attempt = batch->attempt;
    renewBatch(batch, now);
    batch->attempt = attempt; /* it is still under way */
    sunTimerFrameCreditSteps(frame, batch->taken);
  }
}

static void forgetBatch(sunTimerBatch* batch, sunTimerTicks now) {
  batch->shown = 0;
  if (batch->log) startBatch(batch, batch->log, sunTimerWorkEnd(&batch->work), now);
}

/* Gives a log that has been cleared what still holds of an open frame. */
static void restateInLog(const sunTimerFrame* frame, const sunTimerBatch* batch) {
  sunTimerLogSettings(frame->log, &frame->setup);
  if (frame->kind == SUNTIMER_ENTRY_STEPS && sunTimerIsSampling(frame))
    frame->log->sampler.steps += frame->phase_end - batch->taken;
}

void sunTimerStepsForget(sunTimerTree* tree, sunTimerFrame* top, sunTimerTicks now) {
  sunTimerBatch* batch = &tree->live.batch;
  forgetBatch(batch, now);
  for (sunTimerFrame* frame = top; frame; frame = frame->outer) {
    frame->counters_known = 0;
    frame->steps_counted = batch->taken;
    frame->recovery.steps_left = 0;
    if (frame->log) restateInLog(frame, batch);
    if (keepsBatch(frame)) break;
    batch = &frame->outer_batch;
    forgetBatch(batch, now);
  }
}
