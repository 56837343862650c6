/* The part of a thread's recorder that the inline probes touch. Solver libraries are compiled
 * against these layouts, so a change needs a new version in abi.h.
 *
 * recorder.h says what "shared" means, and who may touch what. */
#ifndef SUNTIMER_LIVE_H
#define SUNTIMER_LIVE_H

#include <math.h>

#include "../notes/ids.h"
#include "../notes/work.h"
#include "../system/atomic.h"
#include "../system/counter.h"
#include "handle.h"

/* Whether a timer comes in nearly every step and is short, so that a sample tells its cost. */
SUNTIMER_ALWAYS_INLINE int sunTimerIsSampled(int builtin) {
  switch (builtin) {
  case SUNTIMER_BUILTIN_FEVAL:
  case SUNTIMER_BUILTIN_NONLINEAR_SOLVE:
  case SUNTIMER_BUILTIN_LS_SOLVE:
  case SUNTIMER_BUILTIN_ATIMES:
  case SUNTIMER_BUILTIN_FEVAL_LS_SOLVE:
  case SUNTIMER_BUILTIN_PRE_SOLVE:
  case SUNTIMER_BUILTIN_JTIMES_SETUP:
  case SUNTIMER_BUILTIN_ROOT_FUNCTION:
  case SUNTIMER_BUILTIN_QUADRATURE_RHS:
  case SUNTIMER_BUILTIN_SENSITIVITY_RHS:
  case SUNTIMER_BUILTIN_FEVAL_SENSITIVITY:
  case SUNTIMER_BUILTIN_QUADRATURE_SENSITIVITY_RHS:
  case SUNTIMER_BUILTIN_MASS_TIMES:
  case SUNTIMER_BUILTIN_MASS_SOLVE:
  case SUNTIMER_BUILTIN_MASS_PRE_SOLVE:
  case SUNTIMER_BUILTIN_PROJECTION:
  case SUNTIMER_BUILTIN_RELAXATION:
  case SUNTIMER_BUILTIN_ERROR_WEIGHTS: return 1;
  default: return 0;
  }
}

/* What may close a visit inline: the probe of a built-in timer, as one that is timed or counted. */
enum { SUNTIMER_NO_INLINE_CLOSE = -1 };
SUNTIMER_ALWAYS_INLINE int sunTimerCloser(int builtin, int timed) { return 2 * builtin + !timed; }

/* The head of a sunTimerNodeRecord (tree.h): one call path. At most one visit to it is open at a
 * time. All but the children and `inline_close` are shared. */
typedef struct sunTimerLiveNode sunTimerLiveNode;
struct sunTimerLiveNode {
  sunTimerTicks start;           /* of the open visit */
  sunTimerTicks total, min, max; /* of the finished visits */
  long long calls;
  sunTimerLiveNode* parent;
  int timed;        /* false where sampling only counts the visits */
  int inline_close; /* the sunTimerCloser of the open visit, or SUNTIMER_NO_INLINE_CLOSE */
  /* Those that open inline, by their timers. */
  sunTimerLiveNode* timed_children[SUNTIMER_BUILTIN_COUNT];
  sunTimerLiveNode* counted_children[SUNTIMER_BUILTIN_COUNT];
};

/* What the start of an attempt at a step has to do. */
typedef enum {
  SUNTIMER_ATTEMPT_NOTHING,
  SUNTIMER_ATTEMPT_READ_COUNTER,
  SUNTIMER_ATTEMPT_READ_CLOCK, /* which only the module can */
  SUNTIMER_ATTEMPT_FILE_STEP   /* the step before it needs the module */
} sunTimerAttemptTask;

/* The work that waits to go on a timeline. */
typedef struct {
  sunTimerWork work;
  double h;               /* of the last step */
  double low, high;       /* the work may wait while t stays between these, */
  sunTimerTicks deadline; /* attempts begin before this, */
  long long taken, limit; /* and the steps taken in this call stay below this limit */
  sunTimerTicks attempt;  /* when the latest attempt that was timed began */
  sunTimerAttemptTask task;

  /* The module's alone. */
  struct sunTimerLog* log; /* whose timeline it is for; NULL if for none */
  sunTimerTicks since;     /* `work.ticks` holds the time up to this */
  sunTimerTicks allowance; /* the ticks that may wait */
  sunTimerTicks ticks_seen, split_seen[SUNTIMER_SPLIT_COUNT]; /* when sampling last looked */
  int shown; /* snapshots see a copy of the work in the log */
} sunTimerBatch;

typedef struct sunTimerLive {
  sunTimerLiveNode* top;        /* shared; the open visits are this node and its ancestors */
  const sunTimerHandle* solver; /* of the innermost open entry point; only compared */
  struct sunTimerWatch* watch;  /* of that solver's log, or NULL */
  /* Shared. All ones, or 0 while recording is off or a reset waits for this thread. */
  uintptr_t may_open;
  sunTimerBatch batch; /* of the innermost open entry point, or left waiting by the last one */
  sunTimerTicks last[SUNTIMER_ID_COUNT]; /* each timer's last finished visit */
} sunTimerLive;

/* Whether the innermost open entry point of the thread is this solver's. */
SUNTIMER_ALWAYS_INLINE int sunTimerIsInnermost(const sunTimerHandle* handle) {
  return SUNTIMER_LIKELY(handle->live) && SUNTIMER_LIKELY(handle->live->solver == handle);
}

/* Whether there is a node, and the inline code may open it: one test for both. */
SUNTIMER_ALWAYS_INLINE int sunTimerLiveMayOpen(const sunTimerLive* live,
                                               const sunTimerLiveNode* node) {
  return ((uintptr_t)node & SUNTIMER_PEEK(live->may_open)) != 0;
}

SUNTIMER_ALWAYS_INLINE int sunTimerBatchMayWait(const sunTimerBatch* batch) {
  return SUNTIMER_LIKELY(SUNTIMER_LESS(batch->low, batch->work.t) &&
                         SUNTIMER_LESS(batch->work.t, batch->high) &&
                         !sunTimerIsDue(batch->attempt, batch->deadline));
}

/* Opens a child of the top node. */
static __inline void sunTimerLivePush(sunTimerLive* live, sunTimerLiveNode* node,
                                      sunTimerTicks now) {
  SUNTIMER_POKE(node->start, now);
  SUNTIMER_STORE(live->top, node);
}

/* Closes the top node. The order of the stores keeps a snapshot from counting a visit twice. */
static __inline void sunTimerLivePop(sunTimerLive* live, sunTimerLiveNode* node,
                                     sunTimerTicks ticks, int calls) {
  SUNTIMER_STORE(live->top, node->parent);
  SUNTIMER_STORE(node->total, node->total + ticks);
  SUNTIMER_STORE(node->calls, node->calls + calls);
}

/* Whether a visit is neither a new extreme nor, after a step back of the clock, negative. */
static __inline int sunTimerLiveIsUsual(const sunTimerLiveNode* node, sunTimerTicks ticks) {
  return SUNTIMER_LIKELY(ticks >= node->min && ticks <= node->max);
}

/* Gives the waiting work its part of a probe's finished visit. */
static __inline void sunTimerLiveSplit(sunTimerLive* live, int builtin, sunTimerTicks ticks) {
  if (builtin < SUNTIMER_SPLIT_COUNT) live->batch.work.split[builtin] += ticks;
}

#endif
