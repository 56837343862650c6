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
  sunTimerLog* logs; /* shared */
  double rate;       /* seconds per tick */
  sunTimerTicks upkeep_due;
  sunTimerPattern pattern; /* that waits for the next entry point */

  /* Locked. */
  sunTimerRecorder* next;
  int taken;
  long clock;
};

/* All recorders of a process. It is written under the state lock. */
typedef struct {
  sunTimerRecorder* first;
  unsigned epoch;           /* the number of resets */
  sunTimerTicks wall_start; /* the start, or the last reset */
  sunTimerClockKind clock;  /* fixed at the start */
} sunTimerRoster;

/* The calling thread's, or NULL if it has none yet. */
extern SUNTIMER_THREAD_LOCAL sunTimerRecorder* sunTimerThreadRecorder;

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

const sunTimerRoster* sunTimerThisRoster(void);

/* The caller holds the state lock. */
sunTimerView sunTimerViewOf(sunTimerRecorder* recorder);

/* For process.c: at the module's start, in a forked child, as a thread ends, and at the exit. */
void sunTimerRecordersStart(sunTimerClockKind kind, const sunTimerListener* process);
void sunTimerRecordersForked(void);
void sunTimerRecorderThreadEnds(void* data);
void sunTimerRecordersEnd(void);

#endif
