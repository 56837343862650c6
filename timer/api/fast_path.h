/* What the macros of probe.h call: the usual cases inline, and all else in the recorder.
 * SUNDIALS 6 compiles this as C90 with the compiler's extensions. */
#ifndef SUNTIMER_FAST_PATH_H
#define SUNTIMER_FAST_PATH_H

#include <math.h>

#include "../record/probes.h"

/* These may be the first use of the module. `stack` and `caller` are SUNTIMER_STACK() and
 * SUNTIMER_CALLER() in the entry point. An open takes NULL where no solver is at hand. */
SUNTIMER_PROBE_EXPORT void SUNTimer_ProbeEnter(sunTimerEntry* entry, sunTimerSite* site,
                                               sunTimerHandle* handle, void* mem, const void* stack,
                                               const void* caller);
SUNTIMER_PROBE_EXPORT SUNTIMER_COLD void SUNTimer_ProbeOpen(sunTimerHandle* handle, int builtin);
SUNTIMER_PROBE_EXPORT void SUNTimer_ProbePattern(const sunTimerPattern* pattern);
SUNTIMER_PROBE_EXPORT void SUNTimer_ProbeJacobianCheck(const sunTimerJacobianCheck* check);

/* Any function, for comparing addresses. */
typedef void (*sunTimerFunction)(void);

SUNTIMER_PROBE_EXPORT void SUNTimer_ProbeName(sunTimerFunction function, const char* name);
SUNTIMER_PROBE_EXPORT const char* SUNTimer_ProbeNameOf(sunTimerFunction function);

/* Opens a timer if that needs no call of the module, and returns whether it did. */
SUNTIMER_ALWAYS_INLINE int sunTimerOpenInline(sunTimerHandle* handle, int builtin) {
  sunTimerLive* live = handle->live;
  sunTimerLiveNode* node = NULL;
  if (!sunTimerIsInnermost(handle)) return 0;
  /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): sunTimerIsInnermost tests `live`. */
  node = live->top->timed_children[builtin];
  if (SUNTIMER_LIKELY(sunTimerLiveMayOpen(live, node))) {
    sunTimerLivePush(live, node, sunTimerCounter());
    return 1;
  }
  node = live->top->counted_children[builtin];
  if (!sunTimerIsSampled(builtin) || !sunTimerLiveMayOpen(live, node)) return 0;
  SUNTIMER_STORE(live->top, node);
  return 1;
}

SUNTIMER_ALWAYS_INLINE void sunTimerOpen(sunTimerHandle* handle, int builtin) {
  if (!sunTimerOpenInline(handle, builtin) && handle->state != SUNTIMER_INSIDE_UNRECORDED)
    SUNTimer_ProbeOpen(handle, builtin);
}

/* Whether the top node is this timer's, timed or counted, with nothing unusual to be seen to. */
SUNTIMER_ALWAYS_INLINE int sunTimerMayCloseInline(const sunTimerHandle* handle, int builtin,
                                                  int timed) {
  return sunTimerIsInnermost(handle) &&
         SUNTIMER_LIKELY(handle->live->top->inline_close == sunTimerCloser(builtin, timed));
}

/* The functions that take a `result` act after the call that gave it, and pass it on. */
SUNTIMER_ALWAYS_INLINE int sunTimerCloseWith(sunTimerHandle* handle, int builtin, int result) {
  sunTimerLive* live = handle->live;
  sunTimerLiveNode* node = NULL;
  sunTimerTicks ticks = 0;
  if (!sunTimerMayCloseInline(handle, builtin, 1)) {
    if (handle->state == SUNTIMER_INSIDE_UNRECORDED) return result;
    if (!sunTimerIsSampled(builtin) || !sunTimerMayCloseInline(handle, builtin, 0))
      return SUNTimer_ProbeClose(handle, builtin, result);
    sunTimerLivePop(live, live->top, 0, 1);
    return result;
  }
  node = live->top;
  ticks = sunTimerCounter() - node->start;
  if (!sunTimerLiveIsUsual(node, ticks))
    return SUNTimer_ProbeCloseAfter(live, builtin, ticks, result);
  live->last[sunTimerBuiltinId(builtin)] = ticks;
  sunTimerLiveSplit(live, builtin, ticks);
  sunTimerLivePop(live, node, ticks, 1);
  return result;
}

SUNTIMER_ALWAYS_INLINE void sunTimerClose(sunTimerHandle* handle, int builtin) {
  sunTimerCloseWith(handle, builtin, 0);
}

static __inline void* sunTimerCloseAloneWithPointer(int builtin, void* result) {
  SUNTimer_ProbeClose(NULL, builtin, 0);
  return result;
}

static __inline int sunTimerZeroedWith(sunTimerHandle* handle, int result) {
  SUNTimer_ProbeEvent(handle, SUNTIMER_EVENT_ZEROED);
  return result;
}

SUNTIMER_ALWAYS_INLINE struct sunTimerWatch* sunTimerWatchOf(const sunTimerHandle* handle) {
  return sunTimerIsInnermost(handle) ? handle->live->watch : NULL;
}

/* This and sunTimerStep are for a solver that is being recorded. */
SUNTIMER_ALWAYS_INLINE void sunTimerAttempt(sunTimerHandle* handle) {
  sunTimerBatch* batch = &handle->live->batch;
  if (SUNTIMER_UNLIKELY(!sunTimerIsInnermost(handle) ||
                        batch->task > SUNTIMER_ATTEMPT_READ_COUNTER)) {
    SUNTimer_ProbeAttempt(handle);
  } else if (SUNTIMER_LIKELY(batch->task == SUNTIMER_ATTEMPT_READ_COUNTER)) {
    batch->attempt = sunTimerCounter();
  }
}

/* Begins an attempt and opens its first timer, with one reading of the clock where it can. */
SUNTIMER_ALWAYS_INLINE void sunTimerAttemptAndOpen(sunTimerHandle* handle, int builtin) {
  sunTimerLive* live = handle->live;
  if (SUNTIMER_LIKELY(live) && SUNTIMER_LIKELY(live->batch.task == SUNTIMER_ATTEMPT_READ_COUNTER) &&
      sunTimerOpenInline(handle, builtin)) {
    live->batch.attempt = live->top->timed ? live->top->start : sunTimerCounter();
    return;
  }
  if (live) sunTimerAttempt(handle);
  sunTimerOpen(handle, builtin);
}

SUNTIMER_ALWAYS_INLINE void sunTimerStep(sunTimerHandle* handle, double t, double h, int order) {
  sunTimerBatch* batch = &handle->live->batch;
  const double size = fabs(h);
  if (!sunTimerIsInnermost(handle)) {
    SUNTimer_ProbeEvent(handle, SUNTIMER_EVENT_RUNNING);
    if (!sunTimerIsInnermost(handle)) return;
  }
  batch->h = size;
  batch->work.t = t;
  /* Unless it is NaN. With no further branch, which no processor could predict. */
  if (SUNTIMER_LIKELY(SUNTIMER_LESS(-1.0, size))) {
    batch->work.h_min = batch->work.h_min < size ? batch->work.h_min : size;
    batch->work.h_max = batch->work.h_max > size ? batch->work.h_max : size;
  }
  batch->work.steps++;
  batch->work.order_sum += order;
  batch->taken++;
  if (SUNTIMER_UNLIKELY(batch->taken >= batch->limit) || !sunTimerBatchMayWait(batch)) {
    batch->task = SUNTIMER_ATTEMPT_FILE_STEP;
  }
}

#endif
