/* One thread's record of all solvers with one configuration. Its times are in ticks. */
#ifndef SUNTIMER_LOG_H
#define SUNTIMER_LOG_H

#include <string.h>

#include "../profile/profile.h"
#include "../watch/watch.h"
#include "tree.h"

enum {
  SUNTIMER_LOG_NAME = 48,
  SUNTIMER_LOG_SETTINGS = 4,
  SUNTIMER_LOG_SUSPECTS = 64,
  SUNTIMER_WORK_WORDS = sizeof(sunTimerWork) / sizeof(uint64_t),
  SUNTIMER_TIMELINE_WORDS = sizeof(sunTimerTimeline) / sizeof(uint64_t)
};

/* About a millisecond on the usual clocks: how far a snapshot may be behind a running solver. */
#define SUNTIMER_MAX_LAG ((sunTimerTicks)1 << 21)

typedef struct {
  long long count;
  sunTimerTicks ticks;
} sunTimerLiveCost;

/* A component that was blamed `count` times, of which up to `doubt` were another's in its slot. */
typedef struct {
  long long index, count, doubt;
  long long blames; /* the thread's alone: its own, without their weights */
} sunTimerSuspect;

/* Where sampling.c has got to between calls, and what it has learnt from the timed steps. */
typedef struct {
  sunTimerNodeKind phase;
  long long steps_left; /* in that phase */
  uint64_t random;
  long long steps, timed_steps; /* by the end of that phase; and in those that have ended */
  double ticks, split[SUNTIMER_SPLIT_COUNT]; /* without set-ups */
  long long crossings; /* of counted steps, from one interval of the timeline to another */
  sunTimerLiveCost timed_rejections[SUNTIMER_CAUSE_COUNT];
  long long failed_tests, last_blamed; /* in counted steps: so far, and at the last blame */
  long long blame_gap;                 /* those after that which get none */
} sunTimerSampler;

/* The counters of a solver whose calls repeat. A copy of them costs half as much as adding their
 * changes, so that is left to snapshots, and to the frame's next other use. */
typedef struct {
  unsigned long version;            /* odd while they begin to wait, or go into the sums */
  struct sunTimerFrame* frame;      /* NULL while there are none */
  long from[SUNTIMER_MAX_COUNTERS]; /* as far as they are in the log's sums */
  long to[SUNTIMER_MAX_COUNTERS];   /* at the last return */
} sunTimerWaitingCounters;

typedef struct sunTimerLog sunTimerLog;
struct sunTimerLog {
  /* Fixed. */
  sunTimerLog* next;
  int counter_count;
  int steps_counter; /* the index of the counter "steps", or -1 */

  /* The thread's alone. Pointers into a package are only compared: its library may be gone. */
  const sunTimerPackage* package;
  sunTimerSetup latest; /* that the settings below hold; its names are this log's */
  double low[SUNTIMER_LOG_SETTINGS], high[SUNTIMER_LOG_SETTINGS];
  sunTimerSampler sampler;
  sunTimerWatch watch;
  double total; /* of the timeline */
  sunTimerCursor cursor;
  sunTimerTimeline timeline;

  /* Shared. `version` is odd while a change to the settings, to several intervals or to a suspect
   * is under way. A `shown_` member is a copy that snapshots can read word by word. */
  unsigned long version;
  long long counters[SUNTIMER_MAX_COUNTERS];
  sunTimerWaitingCounters waiting_counters;
  sunTimerLiveCost rejected[SUNTIMER_CAUSE_COUNT], restarts;
  long long restart_steps;
  int has_waiting; /* work that a finished call has left for the next to go on with */
  uint64_t shown_waiting[SUNTIMER_WORK_WORDS];
  uint64_t shown_low[SUNTIMER_LOG_SETTINGS], shown_high[SUNTIMER_LOG_SETTINGS];
  uint64_t shown_timeline[SUNTIMER_TIMELINE_WORDS];
  sunTimerSuspect suspects[SUNTIMER_LOG_SUSPECTS];

  sunTimerPattern pattern; /* locked */

  /* Fixed. */
  char names[4][SUNTIMER_LOG_NAME]; /* package, method, linear solver, preconditioner */
  char counter_names[SUNTIMER_MAX_COUNTERS][SUNTIMER_LOG_NAME];
};

/* The log for this configuration, added to the list if it is new; NULL without memory. */
sunTimerLog* sunTimerLogOf(sunTimerLog** list, const sunTimerPackage* package,
                           const sunTimerSetup* setup);

/* Widens the ranges of the settings. */
void sunTimerLogSettings(sunTimerLog* log, const sunTimerSetup* setup);

/* Whether those two would give this log and leave it as it is. */
static inline int sunTimerLogIsLatest(const sunTimerLog* log, const sunTimerPackage* package,
                                      const sunTimerSetup* setup) {
  return log->package == package && sunTimerSetupsAreAlike(&log->latest, setup);
}

/* Before and after a change that readers must see whole. */
static inline void sunTimerNextVersion(unsigned long* version) {
  SUNTIMER_STORE(*version, *version + 1);
}

/* Whether all that was read since `version` had the value `before` is free of such a change. */
static inline int sunTimerVersionHeld(const unsigned long* version, unsigned long before) {
  return before % 2 == 0 && before == SUNTIMER_LOAD(*version);
}

/* Copies data to a `shown_` member. */
SUNTIMER_ALWAYS_INLINE void sunTimerShow(uint64_t* shown, const void* data, size_t size) {
  SUNTIMER_UNROLL
  for (size_t i = 0; i < size / sizeof *shown; i++) {
    uint64_t word;
    memcpy(&word, (const char*)data + i * sizeof word, sizeof word);
    SUNTIMER_STORE(shown[i], word);
  }
}

/* Lets snapshots see the whole timeline as it is now. */
void sunTimerLogShowTimeline(sunTimerLog* log);

/* Lets snapshots see work that is not yet on the timeline, until it is hidden again. That comes
 * before it is put there, so that no snapshot has it twice. */
static inline void sunTimerLogShowWaiting(sunTimerLog* log, const sunTimerWork* work) {
  sunTimerShow(log->shown_waiting, work, sizeof *work);
  SUNTIMER_STORE(log->has_waiting, 1);
}

static inline void sunTimerLogHideWaiting(sunTimerLog* log) { SUNTIMER_STORE(log->has_waiting, 0); }

void sunTimerLogBlame(sunTimerLog* log, long long index, long long weight);
void sunTimerLogForget(sunTimerLog* log);

#endif
