/* The per-thread recorder, as the files of this folder see it. */
#ifndef SUNTIMER_RECORDER_H
#define SUNTIMER_RECORDER_H

#include "../probe.h"
#include "../profile/profile.h"
#include "../system/clock.h"
#include "../system/threads.h"
#include "process.h"

enum {
  SUNTIMER_BY_PROBE = -1, /* the mark of a node that no visit by the user has open */
  SUNTIMER_KEY_ENTRY = 1 << 30,
  SUNTIMER_KEY_PROBE_ONLY = 1 << 29, /* a built-in timer directly inside itself */
  SUNTIMER_BUCKETS = 2048
};

/* In the mark of a visit by the user: its stop has more to do than usual. */
#define SUNTIMER_MARK_DETOUR (1LL << 32)

/* About a millisecond on the usual clocks: how far a snapshot may be behind a running solver. */
#define SUNTIMER_PATIENCE ((sunTimerTicks)1 << 21)

/* An open entry point. */
typedef struct sunTimerFrame sunTimerFrame;
struct sunTimerFrame {
  sunTimerSteps steps;
  struct sunTimerRecorder* recorder;
  sunTimerFrame *outer, *inner; /* the inner ones are kept for reuse */
  unsigned long serial;         /* 0 once it has ended */
  sunTimerLiveNode* node;       /* NULL if it had to move and there was no room */
  const sunTimerSite* site;     /* only compared: its library may be gone */
  uintptr_t stack;
  const void* caller;
  void* mem; /* may have been freed after a longjmp, unless a probe has just passed it again */
  int failure;

  struct sunTimerLog* log;
  sunTimerSetup setup;
  void (*count)(void* mem, long* counters); /* NULL where the counters are not this frame's */
  long counters[SUNTIMER_MAX_COUNTERS];     /* as far as they are in the log */
  int counters_known;
  sunTimerTicks counted;

  int stepping;
  sunTimerTicks flushed; /* when the waiting steps began */
  sunTimerTicks ramp_since;
  double t_flushed;
  long long rejections;
};

typedef struct sunTimerRecorder sunTimerRecorder;
struct sunTimerRecorder {
  sunTimerLive live;
  uintptr_t stack; /* of the innermost open entry point */
  double rate;     /* seconds per tick */
  sunTimerTicks chores_due;
  int inline_visits; /* nothing needs to see each visit */
  unsigned epoch;    /* shared; the resets that this thread has acted on */

  /* Shared, and written under the state lock: the last reset, or else the root's start. */
  sunTimerTicks reset_at;

  sunTimerLiveNode root;
  sunTimerLiveNode* newest;
  int node_count;
  sunTimerLiveNode* buckets[SUNTIMER_BUCKETS];
  int ghosts[SUNTIMER_ID_COUNT]; /* as in a node, for timers with no open visit */

  sunTimerFrame* frame; /* the innermost open one, or `outside` */
  sunTimerFrame outside;
  unsigned long serial;
  struct sunTimerLog* logs; /* shared */
  struct sunTimerTrace* trace;

  /* These belong to whoever holds the state lock. */
  sunTimerRecorder* next;
  int thread, taken;
  long clock;
};

/* ---- recorder.c: a recorder for each thread */

extern SUNTIMER_THREAD_LOCAL sunTimerRecorder* sunTimerMine;

/* For process.c: at the module's start, in a forked child, as a thread ends, and at the exit. */
void sunTimerRecordersStart(sunTimerClockKind kind);
void sunTimerRecordersForked(void);
void sunTimerRecorderThreadEnds(void* data);
void sunTimerRecordersEnd(void);

/* The calling thread's recorder, up to date with any reset; NULL without memory. */
sunTimerRecorder* sunTimerAttach(void);

/* The first recorder of all. The caller holds the state lock. */
sunTimerRecorder* sunTimerRecorders(void);

int sunTimerIsEnabled(void);
unsigned sunTimerEpoch(void);

/* Wall ticks since the start or the last reset. The caller holds the state lock. */
sunTimerTicks sunTimerWallTicks(void);

/* Renews the rate and writes the files of SUNTIMER_INTERVAL, if that is due. */
void sunTimerChores(sunTimerRecorder* recorder, sunTimerTicks now);

static inline sunTimerTicks sunTimerNow(const sunTimerRecorder* recorder) {
  return recorder->live.inline_clock ? sunTimerCounter() : sunTimerClockNow();
}

/* The ticks of a visit so far that no reset has taken away. */
static inline sunTimerTicks sunTimerKept(const sunTimerRecorder* recorder, sunTimerTicks start,
                                         sunTimerTicks now) {
  const sunTimerTicks reset_at = SUNTIMER_PEEK(recorder->reset_at);
  return sunTimerSince(sunTimerIsDue(start, reset_at) ? start : reset_at, now);
}

/* calloc that leaves errno alone. */
void* sunTimerAllocate(size_t size);

/* ---- tree.c: open and close visits */

static inline sunTimerLiveNode** sunTimerBucket(sunTimerRecorder* recorder, int id) {
  return &recorder->buckets[(recorder->live.top->salt + (unsigned)id) % SUNTIMER_BUCKETS];
}

static inline int sunTimerGhosts(const sunTimerLiveNode* node) {
  return node->ghost_visit == node->calls ? node->ghosts : 0;
}

/* Clears the extremes. */
void sunTimerNodeForget(sunTimerLiveNode* node);

/* The top node's child for a visit that is about to begin, or NULL after a warning. */
sunTimerLiveNode* sunTimerTreeChild(sunTimerRecorder* recorder, int key, struct sunTimerLog* log);

void sunTimerTreeOpen(sunTimerRecorder* recorder, sunTimerLiveNode* node, long long mark,
                      sunTimerTicks now);

/* Ends the visit to an open node, and returns its ticks. The user's visits above it go on under
 * its parent. So do the probes above it if it is the user's; otherwise they are abandoned. */
sunTimerTicks sunTimerTreeClose(sunTimerRecorder* recorder, sunTimerLiveNode* node,
                                sunTimerTicks now);

/* Abandons an open probe's visit, as of the last time at which it is known to have run. */
void sunTimerTreeAbandon(sunTimerRecorder* recorder, sunTimerLiveNode* node);

/* Ends every open visit, the root's too. */
void sunTimerTreeFinish(sunTimerRecorder* recorder);

/* ---- entries.c */

/* Abandons the entry points that cannot be callers of a function whose frame is at `stack`. */
void sunTimerEntriesCheck(sunTimerRecorder* recorder, const void* stack);

/* Takes the innermost frame off, with its waiting steps. */
void sunTimerFrameEnd(sunTimerRecorder* recorder, sunTimerTicks now);

/* ---- steps.c */

void sunTimerStepsBegin(sunTimerFrame* frame, int restarted, sunTimerTicks now);
void sunTimerStepsEnd(sunTimerFrame* frame, sunTimerTicks now);

/* Adds the change in the solver's counters to its log. Its `mem` must be known to live. */
void sunTimerFrameCount(sunTimerFrame* frame, sunTimerTicks now);

/* Drops what an open frame gathered before a reset. */
void sunTimerFrameForget(sunTimerFrame* frame, sunTimerTicks now);

/* ---- queries.c: reading any thread's tree, under the state lock */

/* One reading of a recorder's clock, for all of its open visits. */
typedef struct {
  const sunTimerRecorder* recorder;
  sunTimerTicks now;
  int known;
} sunTimerView;

typedef struct {
  sunTimerTicks ticks; /* a running visit included */
  long long calls;     /* likewise */
  long long finished;
  sunTimerTicks running; /* of the visit that is open and counts as a call here */
} sunTimerReading;

sunTimerView sunTimerViewOf(const sunTimerRecorder* recorder);

/* A node's figures since the last reset. */
sunTimerReading sunTimerRead(const sunTimerView* view, const sunTimerLiveNode* node);

/* Makes all that was recorded so far the baseline. */
void sunTimerSetBaseline(void);

#endif
