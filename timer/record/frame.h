/* One call of a solver's entry point, and the counters that it takes to the solver's log. */
#ifndef SUNTIMER_FRAME_H
#define SUNTIMER_FRAME_H

#include "../notes/log.h"
#include "tree.h"

/* More than any solver nests its probes, with its entry point. */
enum { SUNTIMER_MAX_SUSPENDED_VISITS = 10 };

typedef enum {
  SUNTIMER_FRAME_FREE,
  SUNTIMER_FRAME_OPEN,
  SUNTIMER_FRAME_SUSPENDED /* left by a jump, or for another coroutine: see jumps.c */
} sunTimerFrameState;

/* What jumps.c keeps of a frame in order to let it go on. */
typedef struct {
  struct {
    sunTimerNodeRecord* node;
    sunTimerVisit visit;
  } visits[SUNTIMER_MAX_SUSPENDED_VISITS]; /* the innermost first */
  int visit_count;
  unsigned epoch;
  struct sunTimerFrame *older, *newer;
} sunTimerSuspension;

/* A frame stays with its thread's recorder for good, so a pointer to one never dangles. */
typedef struct sunTimerFrame sunTimerFrame;
struct sunTimerFrame {
  sunTimerTree* tree; /* fixed */
  sunTimerFrameState state;
  unsigned long serial; /* of this call; 0 while free */
  unsigned long turn;   /* when it was last seen to run, or was suspended, in the same count */
  int interrupted;      /* it has been suspended and has gone on */
  sunTimerFrame* outer; /* the one around it, or the next free one */
  sunTimerFrame* same_solver; /* the next one around it with this solver, or NULL */

  /* After a jump the solver may have been freed and its library unloaded. So these are only
   * compared, unless a probe has just passed the same handle. */
  sunTimerSite* site;
  sunTimerHandle* handle;
  void* mem;
  const void* stack;
  const void* caller;

  sunTimerEntryKind kind;
  sunTimerNodeRecord* node; /* where its visit began */
  sunTimerLog* log;         /* NULL for SUNTIMER_ENTRY_OUTER */
  sunTimerSetup setup;

  const sunTimerPackage* counted; /* its package, or NULL where the counters are not its to take */
  unsigned long counters_total;   /* as the package's short cut last gave it; else ULONG_MAX */
  int counters_known;
  sunTimerTicks counted_at;
  long long steps_counted;  /* of this call's steps, those in the log's counter */
  long long steps_credited; /* and of those, the ones that the solver has yet to confirm */

  sunTimerRecovery recovery;
  sunTimerTicks recovering_since;

  sunTimerPhase phase; /* of its steps: see sampling.c */
  long long phase_end; /* the steps taken in this call when that changes */

  long counters[SUNTIMER_MAX_COUNTERS]; /* as far as they are in the log */
  sunTimerBatch outer_batch;            /* set aside for the time of this call */
  sunTimerSuspension suspension;
};

/* Adds the change in the solver's counters to its log. The solver must be known to live. */
void sunTimerFrameCount(sunTimerFrame* frame);

/* Makes sure that the log counts all steps that were taken in this call, with no look at the
 * solver. */
void sunTimerFrameCreditSteps(sunTimerFrame* frame, long long taken);

#endif
