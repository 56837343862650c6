/* How a thread writes its solvers' logs. */
#include "log.h"

#include <limits.h>
#include <math.h>

#include "allocate.h"
#include "evidence/state.h"
#include "notes.h"
#include "settings.h"

/* With SUNTIMER_SAMPLE, a run too short to give a fair sample stays exact. */
enum { STEPS_BEFORE_SAMPLING = 128 };

static void showSettings(sunTimerLog* log) {
  sunTimerNextVersion(&log->version);
  sunTimerShow(log->shown_low, log->low, sizeof log->low);
  sunTimerShow(log->shown_high, log->high, sizeof log->high);
  sunTimerNextVersion(&log->version);
}

void sunTimerLogShowTimeline(sunTimerLog* log) {
  sunTimerNextVersion(&log->version);
  sunTimerShow(log->shown_timeline, &log->timeline,
               offsetof(sunTimerTimeline, intervals) +
                   (size_t)log->timeline.count * sizeof(sunTimerInterval));
  sunTimerNextVersion(&log->version);
}

static void forgetCost(sunTimerLiveCost* cost) {
  SUNTIMER_POKE(cost->count, 0);
  SUNTIMER_POKE(cost->ticks, 0);
}

void sunTimerLogForget(sunTimerLog* log) {
  for (int i = 0; i < SUNTIMER_MAX_COUNTERS; i++) SUNTIMER_POKE(log->counters[i], 0);
  for (int i = 0; i < SUNTIMER_CAUSE_COUNT; i++) forgetCost(&log->rejected[i]);
  for (int i = 0; i < SUNTIMER_LOG_SUSPECTS; i++) SUNTIMER_POKE(log->suspects[i].count, 0);
  for (int i = 0; i < SUNTIMER_LOG_SETTINGS; i++) log->low[i] = log->high[i] = -1;
  log->latest.unknowns = NAN; /* so that no setup equals it */
  SUNTIMER_POKE(log->pattern_is_old, 1);
  forgetCost(&log->restarts);
  SUNTIMER_POKE(log->restart_steps, 0);
  log->sampler = (sunTimerSampler){.phase = SUNTIMER_PHASE_EXACT,
                                   .steps = STEPS_BEFORE_SAMPLING,
                                   .steps_left = sunTimerSettings.sample > 1 ? STEPS_BEFORE_SAMPLING
                                                                             : LLONG_MAX,
                                   .random = log->sampler.random};
  sunTimerWatchForget(&log->watch);
  showSettings(log);
  sunTimerLogHideWaiting(log);
  log->timeline.count = 0;
  log->total = 0;
  sunTimerLogShowTimeline(log);
}

static void copyName(char* copy, const char* name) { strncat(copy, name, SUNTIMER_LOG_NAME - 1); }

static sunTimerLog* createLog(const sunTimerPackage* package, const char* const* names) {
  sunTimerLog* log = sunTimerAllocate(sizeof *log);
  if (!log) return NULL;
  for (int i = 0; i < 4; i++) copyName(log->names[i], names[i]);
  log->counter_count = package->counter_count;
  log->steps_counter = -1;
  for (int i = 0; i < log->counter_count; i++) {
    copyName(log->counter_names[i], package->counter_names[i]);
    if (strcmp(log->counter_names[i], "steps") == 0) log->steps_counter = i;
  }
  sunTimerLogForget(log);
  return log;
}

static const char* orNone(const char* name) { return name ? name : "none"; }

static int hasNames(const sunTimerLog* log, const char* const* names) {
  for (int i = 0; i < 4; i++) {
    if (strncmp(log->names[i], names[i], SUNTIMER_LOG_NAME - 1) != 0) return 0;
  }
  return 1;
}

/* Two releases of one package may be loaded, or be timed by both kinds of probe. */
static int hasCounters(const sunTimerLog* log, const sunTimerPackage* package) {
  if (log->counter_count != package->counter_count) return 0;
  for (int i = 0; i < log->counter_count; i++) {
    if (strncmp(log->counter_names[i], package->counter_names[i], SUNTIMER_LOG_NAME - 1) != 0)
      return 0;
  }
  return 1;
}

sunTimerLog* sunTimerLogOf(sunTimerLog** list, const sunTimerPackage* package,
                           const sunTimerSetup* setup) {
  for (sunTimerLog* log = *list; log; log = log->next) {
    const sunTimerSetup* latest = &log->latest;
    if (log->package == package && latest->method == setup->method &&
        latest->linear_solver == setup->linear_solver &&
        latest->preconditioner == setup->preconditioner) {
      return log;
    }
  }
  const char* const names[4] = {package->name, orNone(setup->method), orNone(setup->linear_solver),
                                orNone(setup->preconditioner)};
  sunTimerLog* log = *list;
  while (log && !(hasNames(log, names) && hasCounters(log, package))) log = log->next;
  if ((!log || log->package != package) && !sunTimerNotePackage(package)) return NULL;
  if (!log) {
    log = createLog(package, names);
    if (!log) return NULL;
    log->next = *list;
    SUNTIMER_STORE(*list, log);
  }
  log->package = package;
  return log;
}

static int widen(sunTimerLog* log, int setting, double value) {
  if (!SUNTIMER_LESS(-1.0, value)) return 0;
  const int lower = log->low[setting] < 0 || value < log->low[setting];
  const int higher = value > log->high[setting];
  if (lower) log->low[setting] = value;
  if (higher) log->high[setting] = value;
  return lower || higher;
}

void sunTimerLogSettings(sunTimerLog* log, const sunTimerSetup* setup) {
  if (sunTimerSetupsAreAlike(&log->latest, setup)) return;
  log->latest = *setup;
  if (widen(log, 0, setup->unknowns) + widen(log, 1, setup->rtol) + widen(log, 2, setup->atol_min) +
      widen(log, 2, setup->atol_max) + widen(log, 3, setup->krylov_dimension)) {
    showSettings(log);
  }
}

/* The Space-Saving method: a newcomer takes over the slot with the lowest count, so a component
 * with more than one in SUNTIMER_LOG_SUSPECTS of all blames is sure to be kept. */
SUNTIMER_HOT void sunTimerLogBlame(sunTimerLog* log, long long index) {
  sunTimerSuspect* least = log->suspects;
  for (sunTimerSuspect* suspect = least; suspect < log->suspects + SUNTIMER_LOG_SUSPECTS;
       suspect++) {
    if (suspect->count && suspect->index == index) {
      SUNTIMER_ADD(suspect->count, 1);
      return;
    }
    if (suspect->count < least->count) least = suspect;
  }
  sunTimerNextVersion(&log->version);
  SUNTIMER_STORE(least->index, index);
  SUNTIMER_STORE(least->doubt, least->count);
  SUNTIMER_STORE(least->count, least->count + 1);
  sunTimerNextVersion(&log->version);
}

int sunTimerLogIndex(sunTimerProfile* profile, const sunTimerLog* log) {
  const sunTimerSolver* solver = log ? sunTimerProfileSolver(profile, log->names[0], log->names[1],
                                                             log->names[2], log->names[3])
                                     : NULL;
  return solver ? (int)(solver - profile->solvers) : -1;
}
