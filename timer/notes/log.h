/* One thread's record of all solvers with one configuration. Its times are in ticks. */
#ifndef SUNTIMER_LOG_H
#define SUNTIMER_LOG_H

#include <string.h>

#include "../profile/profile.h"
#include "evidence/watch.h"
#include "package.h"
#include "work.h"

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
} sunTimerSuspect;

/* What sampling does with a configuration's steps. */
typedef enum {
  SUNTIMER_PHASE_EXACT, /* it is off, or has not begun */
  SUNTIMER_PHASE_TIMED,
  SUNTIMER_PHASE_COUNTED
} sunTimerPhase;

/* Where sampling has got to between calls, and what it has learnt from the timed steps. */
typedef struct {
  sunTimerPhase phase;
  long long steps_left; /* in that phase */
  uint64_t random;
  long long steps, timed_steps; /* by the end of that phase; and in those that have ended */
  double ticks, split[SUNTIMER_SPLIT_COUNT]; /* without set-ups */
  sunTimerLiveCost timed_rejections[SUNTIMER_CAUSE_COUNT];
} sunTimerSampler;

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
  sunTimerLiveCost rejected[SUNTIMER_CAUSE_COUNT], restarts;
  long long restart_steps;
  int has_waiting; /* work that a finished call has left for the next to go on with */
  uint64_t shown_waiting[SUNTIMER_WORK_WORDS];
  uint64_t shown_low[SUNTIMER_LOG_SETTINGS], shown_high[SUNTIMER_LOG_SETTINGS];
  uint64_t shown_timeline[SUNTIMER_TIMELINE_WORDS];
  sunTimerSuspect suspects[SUNTIMER_LOG_SUSPECTS];

  sunTimerPattern pattern; /* locked */
  int pattern_is_old; /* shared; it is from before a reset, and holds while its solver goes on */

  /* Fixed. */
  char names[4][SUNTIMER_LOG_NAME]; /* package, method, linear solver, preconditioner */
  char counter_names[SUNTIMER_MAX_COUNTERS][SUNTIMER_LOG_NAME];
};

/* The log for this configuration, added to the list if it is new; NULL without memory. */
sunTimerLog* sunTimerLogOf(sunTimerLog** list, const sunTimerPackage* package,
                           const sunTimerSetup* setup);

/* The index of its solver in a profile, where that is added if it is new; -1 for NULL. */
int sunTimerLogIndex(sunTimerProfile* profile, const sunTimerLog* log);

/* Widens the ranges of the settings. */
void sunTimerLogSettings(sunTimerLog* log, const sunTimerSetup* setup);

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

void sunTimerLogBlame(sunTimerLog* log, long long index);
void sunTimerLogForget(sunTimerLog* log);

#endif
