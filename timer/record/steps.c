/* What an open entry point adds to its solver's log: steps, rejections, restarts and counters.
 *
 * Steps wait in the frame while they stay in one interval of the timeline. All the time in an entry
 * point is handed on at the ends of steps and at its return, so the timeline adds up to the tree.
 */
#include <float.h>

#include "log.h"
#include "recorder.h"

enum { MAX_RAMP = 30 }; /* steps that one restart can be blamed for */

/* A time that arithmetic is safe with. */
static double tame(double t, double otherwise) {
  return SUNTIMER_LESS(fabs(t), 1e300) ? t : otherwise;
}

/* Adds up the split timers below a node, but for those of nested solvers. */
static void addSplit(const sunTimerLiveNode* node, sunTimerTicks* split) {
  for (const sunTimerLiveNode* child = node->first_child; child; child = child->sibling) {
    if (child->id < SUNTIMER_SPLIT_COUNT) {
      split[child->id] += child->total;
    } else if (child->first_child && (!child->log || child->log == node->log)) {
      addSplit(child, split);
    }
  }
}

/* Gives the work its part of the split timers since the last call. */
static void takeSplit(sunTimerLiveNode* node, sunTimerInterval* work) {
  sunTimerTicks split[SUNTIMER_SPLIT_COUNT] = {0};
  double room = work->seconds;
  if (!node) return;
  addSplit(node, split);
  for (int i = 0; i < SUNTIMER_SPLIT_COUNT; i++) {
    const double ticks = (double)(int64_t)sunTimerSince(node->split_seen[i], split[i]);
    room -= work->split[i] = ticks < room ? ticks : room;
    node->split_seen[i] = split[i];
  }
}

/* Starts a new batch of waiting steps. */
static void await(sunTimerFrame* frame, sunTimerTicks now) {
  sunTimerSteps* steps = &frame->steps;
  frame->flushed = steps->attempt = now;
  frame->t_flushed = steps->t;
  frame->rejections = steps->steps = steps->order_sum = 0;
  steps->h_min = DBL_MAX;
  steps->h_max = 0;
  steps->deadline = now;
  if (frame->stepping)
    steps->deadline += sunTimerLogReach(frame->log, steps->t, &steps->low, &steps->high);
}

static void flush(sunTimerFrame* frame, sunTimerTicks now) {
  sunTimerSteps* steps = &frame->steps;
  sunTimerInterval work = {0};
  work.seconds = (double)(int64_t)sunTimerSince(frame->flushed, now);
  work.steps = steps->steps;
  work.rejections = frame->rejections;
  work.h_max = tame(steps->h_max, 0);
  work.h_min = tame(steps->h_min, work.h_max);
  work.order_sum = (double)steps->order_sum;
  takeSplit(frame->node, &work);
  steps->t = tame(steps->t, frame->t_flushed);
  sunTimerLogWork(frame->log, &work, frame->t_flushed, steps->t);
}

void sunTimerStepsBegin(sunTimerFrame* frame, int restarted, sunTimerTicks now) {
  sunTimerLog* log = frame->log;
  frame->steps.ramp = 0;
  frame->steps.t = frame->stepping ? tame(frame->setup.t, 0) : 0;
  await(frame, now);
  if (!frame->stepping) return;
  if (restarted) {
    SUNTIMER_ADD(log->restarts.count, 1);
    log->h_to_regain = log->h;
  }
  /* A ramp goes on where the call before this one left it, as in one-step mode. */
  frame->steps.ramp = restarted ? MAX_RAMP : log->ramp_of == frame->mem ? log->ramp : 0;
  frame->steps.h = log->h;
  frame->ramp_since = now;
}

static void chargeRamp(sunTimerFrame* frame, sunTimerTicks now) {
  SUNTIMER_ADD(frame->log->restarts.ticks, sunTimerSince(frame->ramp_since, now));
}

void sunTimerStepsEnd(sunTimerFrame* frame, sunTimerTicks now) {
  sunTimerLog* log = frame->log;
  if (frame->steps.ramp) chargeRamp(frame, now);
  log->ramp = frame->steps.ramp;
  log->ramp_of = frame->mem;
  log->h = frame->steps.h;
  flush(frame, now);
}

void sunTimerFrameCount(sunTimerFrame* frame, sunTimerTicks now) {
  long counters[SUNTIMER_MAX_COUNTERS];
  frame->counted = now;
  if (!frame->count) return;
  frame->count(frame->mem, counters);
  const int count = frame->log->counter_count;
  long long* sums = frame->log->counters;
  for (int i = 0; i < count; i++) {
    const long before = frame->counters[i];
    if (counters[i] == before) continue;
    /* One that has fallen was zeroed in between. */
    if (frame->counters_known)
      SUNTIMER_ADD(sums[i], counters[i] - (counters[i] < before ? 0 : before));
    frame->counters[i] = counters[i];
  }
  frame->counters_known = 1;
}

void sunTimerFrameForget(sunTimerFrame* frame, sunTimerTicks now) {
  sunTimerInterval unused = {0};
  if (!frame->log) return;
  sunTimerLogSettings(frame->log, &frame->setup);
  takeSplit(frame->node, &unused);
  frame->counters_known = 0;
  frame->steps.ramp = 0;
  frame->steps.t = tame(frame->steps.t, frame->t_flushed);
  await(frame, now);
}

void SUNTimer_ProbeAttempt(void* handle) {
  ((sunTimerLive*)handle)->steps->attempt = sunTimerClockNow();
}

void SUNTimer_ProbeStep(void* handle, void* mem) {
  sunTimerRecorder* recorder = handle;
  sunTimerFrame* frame = recorder->frame;
  sunTimerSteps* steps = &frame->steps;
  if (!frame->stepping || frame->mem != mem) return;
  if (steps->ramp) {
    SUNTIMER_ADD(frame->log->restart_steps, 1);
    steps->ramp = SUNTIMER_LESS(steps->h, frame->log->h_to_regain) ? steps->ramp - 1 : 0;
    if (!steps->ramp) chargeRamp(frame, sunTimerNow(recorder));
    if (sunTimerStepsMayWait(steps)) return;
  }
  if (recorder->epoch != sunTimerEpoch()) sunTimerAttach();
  const sunTimerTicks now = sunTimerNow(recorder);
  flush(frame, now);
  await(frame, now);
  if (!frame->counters_known || sunTimerIsDue(now, frame->counted + SUNTIMER_PATIENCE)) {
    sunTimerFrameCount(frame, now);
  }
}

static void reject(sunTimerFrame* frame, sunTimerCause cause) {
  const sunTimerTicks now = sunTimerNow(frame->recorder);
  SUNTIMER_ADD(frame->log->rejected[cause].count, 1);
  SUNTIMER_ADD(frame->log->rejected[cause].ticks, sunTimerSince(frame->steps.attempt, now));
  frame->steps.attempt = now;
  frame->rejections++;
}

/* Brings the solver's counters into its log, or with `known` false only takes note of them. */
static void recount(sunTimerFrame* frame, const void* mem, int known) {
  for (; frame; frame = frame->outer) {
    if (frame->mem != mem) continue;
    frame->counters_known &= known;
    sunTimerFrameCount(frame, frame->counted);
  }
}

long long SUNTimer_ProbeEvent(void* handle, void* mem, sunTimerEvent event, long long value) {
  const sunTimerRecorder* recorder = handle;
  if (!sunTimerIsRecorder(handle) || recorder != sunTimerMine) return value;
  sunTimerFrame* frame = recorder->frame;
  const int stepping = frame->mem == mem && frame->stepping;
  switch (event) {
  case SUNTIMER_EVENT_REJECT:
    if (stepping) reject(frame, (sunTimerCause)value);
    break;
  case SUNTIMER_EVENT_BLAME:
    if (stepping) sunTimerLogBlame(frame->log, value);
    break;
  case SUNTIMER_EVENT_FAIL:
    if (value < 0 && frame->mem == mem) frame->failure = (int)value;
    break;
  case SUNTIMER_EVENT_ZEROING:
  case SUNTIMER_EVENT_ZEROED: recount(frame, mem, event == SUNTIMER_EVENT_ZEROING); break;
  }
  return value;
}
