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

/* The first two take NULL where no solver is at hand. A close returns `result`. */
SUNTIMER_PROBE_EXPORT SUNTIMER_COLD void SUNTimer_ProbeOpen(sunTimerHandle* handle, int builtin);
SUNTIMER_PROBE_EXPORT SUNTIMER_COLD int SUNTimer_ProbeClose(sunTimerHandle* handle, int builtin,
                                                            int result);
SUNTIMER_PROBE_EXPORT SUNTIMER_COLD int SUNTimer_ProbeCloseAfter(sunTimerLive* live, int builtin,
                                                                 sunTimerTicks ticks, int result);
SUNTIMER_PROBE_EXPORT void SUNTimer_ProbeAttempt(sunTimerHandle* handle);
SUNTIMER_PROBE_EXPORT void SUNTimer_ProbeReject(sunTimerHandle* handle, sunTimerCause cause);
SUNTIMER_PROBE_EXPORT long long SUNTimer_ProbeBlameWeight(sunTimerHandle* handle);
SUNTIMER_PROBE_EXPORT void SUNTimer_ProbeBlame(sunTimerHandle* handle, long long index,
                                               long long weight);
/* Not cold: the compiler would then take a solver's whole first step for rare. */
SUNTIMER_PROBE_EXPORT void SUNTimer_ProbeEvent(sunTimerHandle* handle, sunTimerEvent event);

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

typedef enum { SUNTIMER_NOT_OPENED, SUNTIMER_OPENED_TIMED, SUNTIMER_OPENED_COUNTED } sunTimerOpened;

/* Opens the top node's counted child for this timer, if it is the one that was opened last. */
SUNTIMER_ALWAYS_INLINE int sunTimerOpenCounted(sunTimerLive* live, int builtin) {
  const sunTimerCountedNode* counted = &live->counted[0][builtin];
  if (!sunTimerIsSampled(builtin) || live->top != counted->parent) return 0;
  if (SUNTIMER_UNLIKELY(!SUNTIMER_PEEK(live->may_open))) return 0;
  SUNTIMER_STORE(live->top, counted->node);
  return 1;
}

/* Opens a timer if that needs no call of the module. */
SUNTIMER_ALWAYS_INLINE sunTimerOpened sunTimerOpenInline(sunTimerHandle* handle, int builtin) {
  sunTimerLive* live = handle->live;
  sunTimerLiveNode* node = NULL;
  if (!sunTimerIsInnermost(handle)) return SUNTIMER_NOT_OPENED;
  if (sunTimerOpenCounted(live, builtin)) return SUNTIMER_OPENED_COUNTED;
  /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): sunTimerIsInnermost tests `live`. */
  node = live->top->probed[builtin];
  if (SUNTIMER_LIKELY(sunTimerLiveMayOpen(live, node))) {
    sunTimerLivePush(live, node, sunTimerCounter());
    return SUNTIMER_OPENED_TIMED;
  }
  if (!sunTimerIsSampled(builtin) || live->top != live->counted[1][builtin].parent)
    return SUNTIMER_NOT_OPENED;
  sunTimerLiveRemember(live, builtin, live->counted[1][builtin]);
  return sunTimerOpenCounted(live, builtin) ? SUNTIMER_OPENED_COUNTED : SUNTIMER_NOT_OPENED;
}

SUNTIMER_ALWAYS_INLINE sunTimerOpened sunTimerOpen(sunTimerHandle* handle, int builtin) {
  const sunTimerOpened opened = sunTimerOpenInline(handle, builtin);
  if (!opened && handle->state != SUNTIMER_INSIDE_UNRECORDED) SUNTimer_ProbeOpen(handle, builtin);
  return opened;
}

/* Whether the top node is this timer's, timed or counted, with nothing unusual to be seen to. */
SUNTIMER_ALWAYS_INLINE int sunTimerMayCloseInline(const sunTimerHandle* handle, int builtin,
                                                  int timed) {
  return sunTimerIsInnermost(handle) &&
         SUNTIMER_LIKELY(handle->live->top->inline_close == sunTimerCloser(builtin, timed));
}

/* The functions that take a `result` act after the call that gave it, and pass it on. */
SUNTIMER_ALWAYS_INLINE int sunTimerCloseSlowlyWith(sunTimerHandle* handle, int builtin,
                                                   int result) {
  if (handle->state == SUNTIMER_INSIDE_UNRECORDED) return result;
  return SUNTimer_ProbeClose(handle, builtin, result);
}

/* These two close any visit, and are quick for the kind in their names. */
SUNTIMER_ALWAYS_INLINE int sunTimerCloseTimedWith(sunTimerHandle* handle, int builtin, int result) {
  sunTimerLive* live = handle->live;
  sunTimerLiveNode* node = NULL;
  sunTimerTicks ticks = 0;
  if (!sunTimerMayCloseInline(handle, builtin, 1))
    return sunTimerCloseSlowlyWith(handle, builtin, result);
  node = live->top;
  ticks = sunTimerCounter() - node->start;
  if (!sunTimerLiveIsUsual(node, ticks))
    return SUNTimer_ProbeCloseAfter(live, builtin, ticks, result);
  live->last[sunTimerBuiltinId(builtin)] = ticks;
  sunTimerLiveSplit(live, builtin, ticks);
  sunTimerLivePop(live, node, ticks, 1);
  return result;
}

SUNTIMER_ALWAYS_INLINE int sunTimerCloseCountedWith(sunTimerHandle* handle, int builtin,
                                                    int result) {
  sunTimerLive* live = handle->live;
  sunTimerLiveNode* node = NULL;
  if (!sunTimerMayCloseInline(handle, builtin, 0))
    return sunTimerCloseSlowlyWith(handle, builtin, result);
  node = live->top;
  SUNTIMER_STORE(live->top, node->parent);
  SUNTIMER_STORE(node->calls, node->calls + 1);
  return result;
}

/* For a caller that does not know how the visit was opened. */
SUNTIMER_ALWAYS_INLINE void sunTimerClose(sunTimerHandle* handle, int builtin) {
  if (!sunTimerIsSampled(builtin) || sunTimerMayCloseInline(handle, builtin, 1)) {
    sunTimerCloseTimedWith(handle, builtin, 0);
  } else {
    sunTimerCloseCountedWith(handle, builtin, 0);
  }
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

/* This, sunTimerBlameWeight and sunTimerStep are for a solver that is being recorded. */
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
    const sunTimerOpened opened = sunTimerOpenInline(handle, builtin);
    if (SUNTIMER_LIKELY(opened)) {
      live->batch.attempt = opened == SUNTIMER_OPENED_TIMED ? live->top->start : sunTimerCounter();
      return;
    }
  }
  if (live) sunTimerAttempt(handle);
  sunTimerOpen(handle, builtin);
}

SUNTIMER_ALWAYS_INLINE long long sunTimerBlameWeight(sunTimerHandle* handle) {
  if (sunTimerIsInnermost(handle) && handle->live->batch.task == SUNTIMER_ATTEMPT_READ_COUNTER)
    return 1;
  return SUNTimer_ProbeBlameWeight(handle);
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
