/* One thread's record of all solvers with one configuration. Its times are in ticks. */
#ifndef SUNTIMER_LOG_H
#define SUNTIMER_LOG_H

#include "../probe.h"
#include "../profile/profile.h"

enum {
  SUNTIMER_LOG_NAME = 48,
  SUNTIMER_LOG_SETTINGS = 4,
  SUNTIMER_LOG_SUSPECTS = 64,
  SUNTIMER_TIMELINE_WORDS = sizeof(sunTimerTimeline) / sizeof(uint64_t)
};

typedef struct {
  long long count;
  sunTimerTicks ticks;
} sunTimerLiveCost;

/* A component that was blamed `count` times, of which up to `doubt` were another's in its slot. */
typedef struct {
  long long index, count, doubt;
} sunTimerSuspect;

typedef struct sunTimerLog sunTimerLog;
struct sunTimerLog {
  /* Fixed. The names are copies, since a package's library may be unloaded. */
  sunTimerLog* next;
  const char* literals[4];
  int counter_count;

  /* The owner's alone. */
  double h, h_to_regain; /* the last step size, and the one before the last restart */
  int ramp;
  const void* ramp_of;
  double total;
  sunTimerCursor cursor;
  uint64_t latest[5]; /* the bits of the last settings */
  double low[SUNTIMER_LOG_SETTINGS], high[SUNTIMER_LOG_SETTINGS];
  sunTimerTimeline timeline;

  /* Shared. `version` is odd while a change that spans several words is under way. */
  unsigned long version;
  long long counters[SUNTIMER_MAX_COUNTERS];
  sunTimerLiveCost rejected[SUNTIMER_CAUSE_COUNT], restarts;
  long long restart_steps;
  uint64_t shown_low[SUNTIMER_LOG_SETTINGS], shown_high[SUNTIMER_LOG_SETTINGS];
  uint64_t shown_timeline[SUNTIMER_TIMELINE_WORDS];
  sunTimerSuspect suspects[SUNTIMER_LOG_SUSPECTS];

  char names[4][SUNTIMER_LOG_NAME]; /* package, method, linear solver, preconditioner */
  char counter_names[SUNTIMER_MAX_COUNTERS][SUNTIMER_LOG_NAME];
};

/* The log for this configuration, added to the list if it is new; NULL without memory. */
sunTimerLog* sunTimerLogOf(sunTimerLog** list, const sunTimerPackage* package,
                           const sunTimerSetup* setup);

void sunTimerLogSettings(sunTimerLog* log, const sunTimerSetup* setup);

/* Sets the bounds within which steps from `t` on belong together, and returns the ticks for which
 * they may wait. */
sunTimerTicks sunTimerLogReach(sunTimerLog* log, double t, double* low, double* high);

void sunTimerLogWork(sunTimerLog* log, const sunTimerInterval* work, double from, double to);
void sunTimerLogBlame(sunTimerLog* log, long long index);
void sunTimerLogForget(sunTimerLog* log);

/* From any thread that holds the state lock: adds the log to a profile and to one of its locations.
 * A `stale` log, which predates a reset, gives only its configuration. Returns the solver's index,
 * or -1. */
int sunTimerLogCopy(const sunTimerLog* log, int stale, double rate, sunTimerProfile* profile,
                    sunTimerLocation* location);

#endif
