/* What the macros of probe.h call: the usual cases inline, and all else in entries.c and probes.c.
 * SUNDIALS 6 compiles this as C90 with the compiler's extensions. */
#ifndef SUNTIMER_FAST_PATH_H
#define SUNTIMER_FAST_PATH_H

#include <math.h>

#include "../abi.h"
#include "../profile/jacobian.h"
#include "live.h"

typedef enum {
  SUNTIMER_EVENT_RUNNING, /* the solver's own code runs, though another was entered last */
  SUNTIMER_EVENT_ZEROING,
  SUNTIMER_EVENT_ZEROED,
  SUNTIMER_EVENT_RESTART,
  SUNTIMER_EVENT_FREE
} sunTimerEvent;

/* `stack` and `caller` are SUNTIMER_STACK() and SUNTIMER_CALLER() in the entry point. */
SUNTIMER_PROBE_EXPORT void SUNTimer_ProbeEnter(sunTimerEntry* entry, sunTimerSite* site,
                                               sunTimerHandle* handle, void* mem, const void* stack,
                                               const void* caller);
SUNTIMER_PROBE_EXPORT int SUNTimer_ProbeLeave(const sunTimerEntry* entry, int result);

/* The first two take NULL where no solver is at hand. */
SUNTIMER_PROBE_EXPORT SUNTIMER_COLD void SUNTimer_ProbeOpen(sunTimerHandle* handle, int builtin);
SUNTIMER_PROBE_EXPORT SUNTIMER_COLD void SUNTimer_ProbeClose(sunTimerHandle* handle, int builtin);
SUNTIMER_PROBE_EXPORT SUNTIMER_COLD void SUNTimer_ProbeCloseAt(sunTimerLive* live, int builtin,
                                                               sunTimerTicks now);
SUNTIMER_PROBE_EXPORT void SUNTimer_ProbeAttempt(sunTimerHandle* handle);
SUNTIMER_PROBE_EXPORT void SUNTimer_ProbeReject(sunTimerHandle* handle, sunTimerCause cause);
SUNTIMER_PROBE_EXPORT void SUNTimer_ProbeBlame(sunTimerHandle* handle, long long index);
SUNTIMER_PROBE_EXPORT SUNTIMER_COLD void SUNTimer_ProbeEvent(sunTimerHandle* handle,
                                                             sunTimerEvent event);

SUNTIMER_PROBE_EXPORT void SUNTimer_ProbePattern(const sunTimerPattern* pattern);
SUNTIMER_PROBE_EXPORT void SUNTimer_ProbeJacobianCheck(const sunTimerJacobianCheck* check);

/* Any function, for comparing addresses. */
typedef void (*sunTimerFunction)(void);

SUNTIMER_PROBE_EXPORT void SUNTimer_ProbeName(sunTimerFunction function, const char* name);
SUNTIMER_PROBE_EXPORT const char* SUNTimer_ProbeNameOf(sunTimerFunction function);

/* Whether the innermost open entry point of the thread is this solver's. */
SUNTIMER_ALWAYS_INLINE int sunTimerIsInnermost(const sunTimerHandle* handle) {
  return SUNTIMER_LIKELY(handle->live) && SUNTIMER_LIKELY(handle->live->solver == handle);
}

/* Opens a timer if that needs no call of the module. Returns its node, or else NULL. */
SUNTIMER_ALWAYS_INLINE sunTimerLiveNode* sunTimerOpenInline(sunTimerHandle* handle, int builtin) {
  sunTimerLive* live = handle->live;
  sunTimerLiveNode* node = NULL;
  if (!sunTimerIsInnermost(handle)) return NULL;
  /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): sunTimerIsInnermost tests `live`. */
  node = live->top->probed[builtin];
  if (SUNTIMER_UNLIKELY(!node) || SUNTIMER_UNLIKELY(!SUNTIMER_PEEK(live->may_open))) return NULL;
  if (!sunTimerIsSampled(builtin) || SUNTIMER_LIKELY(node->timed))
    SUNTIMER_POKE(node->start, sunTimerCounter());
  SUNTIMER_STORE(live->top, node);
  return node;
}

SUNTIMER_ALWAYS_INLINE void sunTimerOpen(sunTimerHandle* handle, int builtin) {
  if (!sunTimerOpenInline(handle, builtin) && handle->state != SUNTIMER_INSIDE_UNRECORDED)
    SUNTimer_ProbeOpen(handle, builtin);
}

SUNTIMER_ALWAYS_INLINE void sunTimerCloseTimed(sunTimerLive* live, int builtin) {
  sunTimerLiveNode* node = live->top;
  const sunTimerTicks ticks = sunTimerCounter() - node->start;
  if (sunTimerLiveIsUsual(node, ticks)) {
    live->last[sunTimerBuiltinId(builtin)] = ticks;
    sunTimerLiveSplit(live, builtin, ticks);
    sunTimerLivePop(live, node, ticks, 1);
  } else {
    SUNTimer_ProbeCloseAt(live, builtin, node->start + ticks);
  }
}

/* Closes the top node if it is this timer's and nothing unusual is to be seen to. Returns whether
 * it did. */
SUNTIMER_ALWAYS_INLINE int sunTimerCloseInline(sunTimerLive* live, int builtin) {
  sunTimerLiveNode* node = live->top;
  if (SUNTIMER_LIKELY(node->inline_close == sunTimerCloser(builtin, 1))) {
    sunTimerCloseTimed(live, builtin);
    return 1;
  }
  if (!sunTimerIsSampled(builtin)) return 0;
  if (SUNTIMER_UNLIKELY(node->inline_close != sunTimerCloser(builtin, 0))) return 0;
  SUNTIMER_STORE(live->top, node->parent);
  SUNTIMER_STORE(node->calls, node->calls + 1);
  return 1;
}

SUNTIMER_ALWAYS_INLINE void sunTimerClose(sunTimerHandle* handle, int builtin) {
  if (sunTimerIsInnermost(handle) && sunTimerCloseInline(handle->live, builtin)) return;
  if (handle->state != SUNTIMER_INSIDE_UNRECORDED) SUNTimer_ProbeClose(handle, builtin);
}

/* These four act after the call that gave `result`, and pass it on. */
SUNTIMER_ALWAYS_INLINE int sunTimerCloseWith(sunTimerHandle* handle, int builtin, int result) {
  sunTimerClose(handle, builtin);
  return result;
}

static __inline int sunTimerCloseAloneWith(int builtin, int result) {
  SUNTimer_ProbeClose(NULL, builtin);
  return result;
}

static __inline void* sunTimerCloseAloneWithPointer(int builtin, void* result) {
  SUNTimer_ProbeClose(NULL, builtin);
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
  if (SUNTIMER_LIKELY(live) && SUNTIMER_LIKELY(live->batch.task == SUNTIMER_ATTEMPT_READ_COUNTER)) {
    const sunTimerLiveNode* node = sunTimerOpenInline(handle, builtin);
    if (SUNTIMER_LIKELY(node)) {
      live->batch.attempt = SUNTIMER_LIKELY(node->timed) ? node->start : sunTimerCounter();
      return;
    }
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
  if (SUNTIMER_UNLIKELY(SUNTIMER_LESS(size, batch->work.h_min))) batch->work.h_min = size;
  if (SUNTIMER_UNLIKELY(SUNTIMER_LESS(batch->work.h_max, size))) batch->work.h_max = size;
  batch->work.steps++;
  batch->work.order_sum += order;
  batch->taken++;
  if (SUNTIMER_UNLIKELY(batch->taken >= batch->limit) || !sunTimerBatchMayWait(batch)) {
    batch->task = SUNTIMER_ATTEMPT_FILE_STEP;
  }
}

#endif
