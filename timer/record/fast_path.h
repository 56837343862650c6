/* The probes of probe.h with instrumentation on: the usual case inline, all else in probes.c,
 * entries.c and steps.c. SUNDIALS 6 compiles this as C90 with the compiler's extensions.
 *
 * Inside an entry point, a solver's `suntimer` member is the calling thread's recorder, so that no
 * probe has to look that up. Otherwise it is one of the small numbers below. */
#ifndef SUNTIMER_FAST_PATH_H
#define SUNTIMER_FAST_PATH_H

#include <math.h>

#include "../status.h"
#include "live.h"

enum {
  SUNTIMER_OUTSIDE,   /* of any entry point */
  SUNTIMER_RESTARTED, /* outside, and initialized anew since its last step */
  SUNTIMER_STALLED,   /* outside, after "too much work" */
  SUNTIMER_UNRECORDED /* inside, but with recording off */
};

/* An open probe: its node, with this bit set unless it may be closed inline. */
enum { SUNTIMER_DETOUR = 1 };

typedef struct {
  const char* name;
  const sunTimerPackage* package;
  int steps;
  int id; /* shared; 0 until it is first reached */
} sunTimerSite;

/* An open entry point, on its own stack frame. */
typedef struct {
  void** handle;
  void* before;
  struct sunTimerFrame* frame;
  unsigned long serial;
} sunTimerEntry;

SUNTIMER_EXPORT uintptr_t SUNTimer_ProbeOpen(void* handle, int builtin);
SUNTIMER_EXPORT void SUNTimer_ProbeClose(uintptr_t probe, void* mem, sunTimerTicks ticks);
SUNTIMER_EXPORT void SUNTimer_ProbeEnter(sunTimerEntry* entry, sunTimerSite* site, void* mem,
                                         const void* stack, const void* caller);
SUNTIMER_EXPORT void SUNTimer_ProbeLeave(sunTimerEntry* entry);
SUNTIMER_EXPORT void SUNTimer_ProbeAttempt(void* handle);
SUNTIMER_EXPORT void SUNTimer_ProbeStep(void* handle, void* mem);

/* The rare events. Returns `value`. */
typedef enum {
  SUNTIMER_EVENT_REJECT,
  SUNTIMER_EVENT_BLAME,
  SUNTIMER_EVENT_FAIL,
  SUNTIMER_EVENT_ZEROING,
  SUNTIMER_EVENT_ZEROED
} sunTimerEvent;
SUNTIMER_EXPORT long long SUNTimer_ProbeEvent(void* handle, void* mem, sunTimerEvent event,
                                              long long value);

static __inline int sunTimerIsRecorder(const void* handle) {
  return (uintptr_t)handle > SUNTIMER_UNRECORDED;
}

static __inline uintptr_t sunTimerOpen(void* handle, int builtin) {
  if (SUNTIMER_LIKELY(sunTimerIsRecorder(handle))) {
    sunTimerLive* live = (sunTimerLive*)handle;
    sunTimerLiveNode* node = live->top->probed[builtin];
    if (SUNTIMER_LIKELY(node && SUNTIMER_PEEK(*live->mode) == live->fast_mode)) {
      sunTimerLivePush(live, node, sunTimerCounter());
      return (uintptr_t)node;
    }
  } else if ((uintptr_t)handle == SUNTIMER_UNRECORDED) {
    return SUNTIMER_DETOUR;
  }
  return SUNTimer_ProbeOpen(handle, builtin);
}

static __inline void sunTimerClose(void* handle, int builtin, uintptr_t probe, void* mem) {
  sunTimerTicks ticks = 0;
  if (SUNTIMER_LIKELY(!(probe & SUNTIMER_DETOUR))) {
    sunTimerLive* live = (sunTimerLive*)handle;
    sunTimerLiveNode* node = (sunTimerLiveNode*)probe;
    ticks = sunTimerCounter() - node->start;
    if (SUNTIMER_LIKELY(live->top == node && sunTimerLiveIsUsual(node, ticks))) {
      sunTimerLivePop(live, node, ticks, 1);
      live->last[sunTimerBuiltinId(builtin)] = ticks;
      return;
    }
  } else if (probe == SUNTIMER_DETOUR) {
    return;
  }
  SUNTimer_ProbeClose(probe, mem, ticks);
}

static __inline void sunTimerAttempt(void* handle) {
  sunTimerLive* live = (sunTimerLive*)handle;
  if (SUNTIMER_LIKELY(live->inline_clock)) {
    live->steps->attempt = sunTimerCounter();
  } else {
    SUNTimer_ProbeAttempt(handle);
  }
}

static __inline int sunTimerStepsMayWait(const sunTimerSteps* steps) {
  return SUNTIMER_LESS(steps->low, steps->t) && SUNTIMER_LESS(steps->t, steps->high) &&
         !sunTimerIsDue(steps->attempt, steps->deadline);
}

static __inline void sunTimerStep(void* handle, void* mem, double t, double h, int order) {
  sunTimerSteps* steps = ((sunTimerLive*)handle)->steps;
  steps->t = t;
  steps->h = h = fabs(h);
  if (SUNTIMER_LESS(h, steps->h_min)) steps->h_min = h;
  if (SUNTIMER_LESS(steps->h_max, h)) steps->h_max = h;
  steps->steps++;
  steps->order_sum += order;
  if (!SUNTIMER_LIKELY(!steps->ramp && sunTimerStepsMayWait(steps)))
    SUNTimer_ProbeStep(handle, mem);
}

/* clang-format off */
#define SUNTIMER_RECORDING(mem) sunTimerIsRecorder((mem)->suntimer)
#define SUNTIMER_WHILE_RECORDING(mem, action) (SUNTIMER_RECORDING(mem) ? (void)(action) : (void)0)
#define SUNTIMER_EVENT(mem, event, value) \
  SUNTimer_ProbeEvent((mem)->suntimer, (mem), SUNTIMER_EVENT_##event, (value))

#define SUNTIMER_ATTEMPT(mem) SUNTIMER_WHILE_RECORDING(mem, sunTimerAttempt((mem)->suntimer))
#define SUNTIMER_STEP(mem, t, h, order) \
  SUNTIMER_WHILE_RECORDING(mem, sunTimerStep((mem)->suntimer, (mem), (double)(t), (double)(h), (order)))
#define SUNTIMER_REJECT(mem, cause) SUNTIMER_WHILE_RECORDING(mem, SUNTIMER_EVENT(mem, REJECT, cause))
#define SUNTIMER_BLAME(mem, index) SUNTIMER_WHILE_RECORDING(mem, SUNTIMER_EVENT(mem, BLAME, index))
#define SUNTIMER_FAIL(mem, code) ((mem) ? (void)SUNTIMER_EVENT(mem, FAIL, code) : (void)0)
#define SUNTIMER_RECOUNT(mem, call) \
  (SUNTIMER_EVENT(mem, ZEROING, 0), (int)SUNTIMER_EVENT(mem, ZEROED, call))
#define SUNTIMER_RESTART(mem) ((void)((mem)->suntimer = (void*)SUNTIMER_RESTARTED))

#define SUNTIMER_ENTER(name, type, mem, package, steps, attribute) \
  static sunTimerSite suntimer_site = {name, package, steps, 0}; \
  sunTimerEntry suntimer_entry attribute; \
  suntimer_entry.handle = (mem) ? &((type*)(mem))->suntimer : NULL; \
  SUNTimer_ProbeEnter(&suntimer_entry, &suntimer_site, (mem), SUNTIMER_STACK(), SUNTIMER_CALLER());

#if defined(__GNUC__) || defined(__clang__)
#define SUNTIMER_ENTRY(name, type, mem, package, steps) \
  SUNTIMER_ENTER(name, type, mem, package, steps, __attribute__((cleanup(SUNTimer_ProbeLeave)))) {
#define SUNTIMER_ENTRY_END }
#define SUNTIMER_PROBE(handle, mem, timer, type, call) __extension__({ \
  void* const suntimer_handle_##timer = (handle); \
  const uintptr_t suntimer_probe_##timer = sunTimerOpen(suntimer_handle_##timer, SUNTIMER_BUILTIN_##timer); \
  type const suntimer_result_##timer = (call); \
  sunTimerClose(suntimer_handle_##timer, SUNTIMER_BUILTIN_##timer, suntimer_probe_##timer, (mem)); \
  suntimer_result_##timer; })
#else
/* Without statement expressions a probe has no variable, and the recorder remembers it instead. */
SUNTIMER_EXPORT void SUNTimer_ProbePush(void* handle, int builtin);
SUNTIMER_EXPORT intptr_t SUNTimer_ProbePop(int builtin, void* mem, intptr_t result);
#define SUNTIMER_ENTRY(name, type, mem, package, steps) \
  SUNTIMER_ENTER(name, type, mem, package, steps, = {0}) __try {
#define SUNTIMER_ENTRY_END } __finally { SUNTimer_ProbeLeave(&suntimer_entry); }
#define SUNTIMER_PROBE(handle, mem, timer, type, call) \
  (SUNTimer_ProbePush((handle), SUNTIMER_BUILTIN_##timer), \
   (type)SUNTimer_ProbePop(SUNTIMER_BUILTIN_##timer, (mem), (intptr_t)(call)))
#endif

#define SUNTIMER_CALL(mem, timer, call) SUNTIMER_PROBE((mem)->suntimer, mem, timer, int, call)
#define SUNTIMER_CALL_IF(mem, test, timer, call) \
  SUNTIMER_PROBE((test) ? (mem)->suntimer : (void*)SUNTIMER_UNRECORDED, mem, timer, int, call)
#define SUNTIMER_CALL_ALONE(timer, call) SUNTIMER_PROBE(NULL, NULL, timer, int, call)
#define SUNTIMER_CALL_POINTER(timer, call) SUNTIMER_PROBE(NULL, NULL, timer, void*, call)
/* clang-format on */

#endif
