/* The copies of this module in one process.
 *
 * A program and each of its plugins may hold one, and a plugin may be loaded many times. Each copy
 * records alone. They find each other with no symbol, and whichever writes a file puts in it what
 * the others have handed over, so that a process has one report. Off Linux, each copy stays alone.
 *
 * Unless noted, the caller of these functions holds the output lock. */
#ifndef SUNTIMER_COPIES_H
#define SUNTIMER_COPIES_H

#include "../write/file.h"

/* What happens to a process, or to one copy. */
typedef enum {
  SUNTIMER_EXITS,      /* by exit, or the copy is unloaded */
  SUNTIMER_QUITS,      /* by choice, but with no exit handlers and its streams unflushed */
  SUNTIMER_IS_KILLED,  /* by a signal, whatever it had left to do */
  SUNTIMER_EXECUTES,   /* it is about to call exec */
  SUNTIMER_CARRIES_ON, /* that call has failed */
} sunTimerFate;

/* One copy, as the others see it. Entries are reused, and never leave the list. */
typedef struct sunTimerCopy sunTimerCopy;
struct sunTimerCopy {
  sunTimerCopy* next;
  void (*meet)(sunTimerFate fate); /* NULL once the copy has ended */
  int unsaved;                     /* it has timed more than it has handed over */
  int packed_size;
  char* packed; /* the profile that it has handed over, in pages; or NULL */
};

/* How far it is known whether other processes have the same file names; see sharing.h. */
typedef enum {
  SUNTIMER_SHARING_UNSEEN,
  SUNTIMER_SHARING_OPEN,
  SUNTIMER_SHARING_SETTLED
} sunTimerSharing;

/* What they share. Its layout is fixed by the version in the name that copies.c finds it by. */
typedef struct {
  int locked;
  int pid, forked;
  long long began; /* sunTimerProcessMoment at the first copy's start, or at the fork */
  int traces;      /* region traces so far */
  int needs_id;    /* in the names of its files */
  int has_claimed;
  sunTimerSharing sharing;
  unsigned long long earlier_files; /* a digest of those that had its names at its start */
  sunTimerCopy* copies;
  void (*at_first_visit)(void);   /* or NULL */
  char folder[SUNTIMER_MAX_PATH]; /* the current one at the first copy's start */
} sunTimerProcess;

/* At this copy's start, in a forked child, and at the copy's end. */
void sunTimerCopyJoin(void (*meet)(sunTimerFate fate));
void sunTimerCopyForked(void);
void sunTimerCopyLeave(void);

sunTimerProcess* sunTimerThisProcess(void); /* needs no lock */
sunTimerCopy* sunTimerThisCopy(void);

/* Guards the list, its entries and `traces`. */
void sunTimerCopiesLock(void);
void sunTimerCopiesUnlock(void);

/* The recorder calls this, with no lock, before the first visit of a process or a forked child.
 * Under the command it leaves a file in the run's folder, by which a process that is killed before
 * it has written its results is known to be missing, and by which the command finds its beacon.
 * Later calls cost one load. */
void sunTimerCopyRecords(void);
int sunTimerCopyHasRecorded(void);

/* Removes that file, or makes it again. */
void sunTimerCopySetMissing(int missing);

#endif
