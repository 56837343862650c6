/* A recorder for each thread, and the switches that act on them all.
 *
 * Who may touch what. A recorder, with its tree, frames and logs, belongs to one thread at a time
 * and is never freed. Each member of those structs is of one of four kinds:
 *
 * - A fixed one is set before the struct is linked in, and then read by anyone.
 * - A shared one has one writer, which is the thread unless it says otherwise. Others read it, and
 *   both sides go through system/atomic.h.
 * - A locked one is touched only under the state lock, by any thread.
 * - Any other is the thread's alone.
 *
 * So recording a visit or a step never waits, and nobody waits for a thread that records. */
#ifndef SUNTIMER_RECORDER_H
#define SUNTIMER_RECORDER_H

#include "../system/threads.h"
#include "frames.h"
#include "totals.h"

typedef struct sunTimerRecorder sunTimerRecorder;
struct sunTimerRecorder {
  sunTimerTree tree;
  sunTimerFrames frames;
  uintptr_t thread;  /* shared, and written under the lock: its thread's pointer register, or 0 */
  sunTimerLog* logs; /* shared */
  double rate;       /* seconds per tick */
  sunTimerTicks upkeep_due;
  sunTimerPattern pattern; /* that waits for the next entry point */

  /* Locked. */
  sunTimerRecorder* next;
  int taken;
  long clock;
};

/* The calling thread's, or NULL if it has none yet. */
extern SUNTIMER_THREAD_LOCAL sunTimerRecorder* sunTimerThreadRecorder;

/* A faster way to it, since in a shared library thread-local storage costs a function call. A
 * thread's pointer register picks a place in a small cache. A thread whose place is taken, or that
 * has no such register, goes without. Written under the state lock. */
enum { SUNTIMER_CACHE_BITS = 8 };
typedef struct {
  uintptr_t thread;           /* shared; 0 for none */
  sunTimerRecorder* recorder; /* read only by the thread that finds itself here */
} sunTimerCachedRecorder;
extern sunTimerCachedRecorder sunTimerRecorderCache[1 << SUNTIMER_CACHE_BITS];

static inline sunTimerCachedRecorder* sunTimerCachePlace(uintptr_t thread) {
  const uint32_t hash = (uint32_t)(thread >> 12) * 2654435761U;
  return &sunTimerRecorderCache[hash >> (32 - SUNTIMER_CACHE_BITS)];
}

/* The calling thread's place, or NULL. */
static inline const sunTimerCachedRecorder* sunTimerCached(void) {
  const uintptr_t thread = sunTimerThreadPointer();
  const sunTimerCachedRecorder* place = sunTimerCachePlace(thread);
  return SUNTIMER_HAS_THREAD_POINTER && SUNTIMER_PEEK(place->thread) == thread ? place : NULL;
}

/* Gives the calling thread a recorder, and returns it; NULL without memory. */
sunTimerRecorder* sunTimerRecorderTake(void);

/* Makes the calling thread's recorder act on any reset that it has not seen. */
void sunTimerRecorderCatchUp(sunTimerRecorder* recorder);

/* Lets its inline code open visits again, unless a switch has come in between. */
void sunTimerRecorderAllowInline(sunTimerRecorder* recorder);

int sunTimerIsEnabled(void);
unsigned sunTimerEpoch(void); /* the number of resets */
void sunTimerRecordersEnable(int on);
void sunTimerRecordersReset(void);

/* The caller of these three holds the state lock. */
sunTimerRecorder* sunTimerRecorders(void); /* the first of all */
sunTimerTicks sunTimerWallTicks(void);     /* since the start or the last reset */
sunTimerView sunTimerViewOf(sunTimerRecorder* recorder);

/* For process.c: at the module's start, in a forked child, as a thread ends, and at the exit. */
void sunTimerRecordersStart(sunTimerClockKind kind);
void sunTimerRecordersForked(void);
void sunTimerRecorderThreadEnds(void* data);
void sunTimerRecordersEnd(void);

#endif
