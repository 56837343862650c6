/* How a thread writes its solvers' logs. */
#include "log.h"

#include <limits.h>

#include "../watch/copy.h"
#include "allocate.h"
#include "environment.h"
#include "notes.h"

/* With SUNTIMER_SAMPLE, a run too short to give a fair sample stays exact. */
enum { STEPS_BEFORE_SAMPLING = 128 };

static void nextVersion(sunTimerLog* log) { SUNTIMER_STORE(log->version, log->version + 1); }

static void showSettings(sunTimerLog* log) {
  nextVersion(log);
  sunTimerShow(log->shown_low, log->low, sizeof log->low);
  sunTimerShow(log->shown_high, log->high, sizeof log->high);
  nextVersion(log);
}

static void showTimeline(sunTimerLog* log) {
  nextVersion(log);
  sunTimerShow(log->shown_timeline, &log->timeline,
               offsetof(sunTimerTimeline, intervals) +
                   (size_t)log->timeline.count * sizeof(sunTimerInterval));
  nextVersion(log);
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
  forgetCost(&log->restarts);
  SUNTIMER_POKE(log->restart_steps, 0);
  log->sampler = (sunTimerSampler){.phase = SUNTIMER_NODE_ENTRY,
                                   .steps_left = sunTimerSettings.sample > 1 ? STEPS_BEFORE_SAMPLING
                                                                             : LLONG_MAX,
                                   .random = log->sampler.random};
  sunTimerWatchForget(&log->watch);
  sunTimerLogHideWaiting(log);
  log->timeline.count = 0;
  log->total = 0;
  showSettings(log);
  showTimeline(log);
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
  log->latest = *setup;
  if (widen(log, 0, setup->unknowns) + widen(log, 1, setup->rtol) + widen(log, 2, setup->atol_min) +
      widen(log, 2, setup->atol_max) + widen(log, 3, setup->krylov_dimension)) {
    showSettings(log);
  }
}

/* The interval with this index if work that goes forwards from `t` belongs to it, or else NULL. */
static inline sunTimerInterval* intervalFrom(sunTimerLog* log, int at, double t) {
  if (at >= log->timeline.count) return NULL;
  sunTimerInterval* interval = &log->timeline.intervals[at];
  return interval->t_begin <= t && t < interval->t_end ? interval : NULL;
}

sunTimerTicks sunTimerLogReach(sunTimerLog* log, double t, double* low, double* high) {
  const sunTimerInterval* next = intervalFrom(log, log->cursor.at + 1, t);
  if (next) {
    log->cursor.at++;
    *low = next->t_begin;
    *high = next->t_end;
  } else {
    sunTimerTimelineReach(&log->timeline, &log->cursor, t, low, high);
  }
  if (log->timeline.count < SUNTIMER_MAX_INTERVALS) return 0;
  /* A batch costs at most half of what an interval should. */
  const double half = log->total / (2 * SUNTIMER_MAX_INTERVALS);
  return half > (double)SUNTIMER_MAX_LAG ? SUNTIMER_MAX_LAG : (sunTimerTicks)half;
}

static void showInterval(sunTimerLog* log, const sunTimerInterval* interval) {
  const size_t offset = (size_t)((const char*)interval - (const char*)&log->timeline);
  sunTimerShow(log->shown_timeline + offset / sizeof(uint64_t), interval, sizeof *interval);
}

/* When solves repeat, nearly all work begins in the interval at the cursor and reaches its end,
 * with no gap beyond to stretch it over. Returns that interval, which then only has to add the
 * work. */
static inline sunTimerInterval* usualInterval(sunTimerLog* log, double from, double to) {
  const int at = log->cursor.at;
  sunTimerInterval* interval = intervalFrom(log, at, from);
  if (!interval || to < interval->t_end) return NULL;
  const int has_neighbour = at + 1 < log->timeline.count && interval[1].t_begin == interval->t_end;
  return has_neighbour || to == interval->t_end ? interval : NULL;
}

static SUNTIMER_NOINLINE void recordWork(sunTimerLog* log, const sunTimerWork* work) {
  sunTimerInterval part;
  sunTimerWorkToPart(work, &part);
  const int changed = sunTimerTimelineRecord(&log->timeline, &log->cursor, &part, work->t_from,
                                             sunTimerWorkEnd(work), log->total);
  if (changed < 0) {
    showTimeline(log);
  } else {
    showInterval(log, &log->timeline.intervals[changed]);
  }
}

void sunTimerLogWork(sunTimerLog* log, const sunTimerWork* work) {
  if (!work->steps && !work->ticks) return;
  sunTimerInterval* interval = usualInterval(log, work->t_from, sunTimerWorkEnd(work));
  if (interval) {
    sunTimerInterval part;
    sunTimerWorkToPart(work, &part);
    sunTimerIntervalAdd(interval, &part);
    log->cursor.inside = 0;
    showInterval(log, interval);
  } else {
    recordWork(log, work);
  }
  log->total += (double)(int64_t)work->ticks;
}

/* The Space-Saving method: a newcomer takes over the slot with the lowest count, so a component
 * with more than one in SUNTIMER_LOG_SUSPECTS of all blames is sure to be kept. */
void sunTimerLogBlame(sunTimerLog* log, long long index) {
  sunTimerSuspect* least = log->suspects;
  for (sunTimerSuspect* suspect = least; suspect < log->suspects + SUNTIMER_LOG_SUSPECTS;
       suspect++) {
    if (suspect->count && suspect->index == index) {
      SUNTIMER_ADD(suspect->count, 1);
      return;
    }
    if (suspect->count < least->count) least = suspect;
  }
  nextVersion(log);
  SUNTIMER_STORE(least->index, index);
  SUNTIMER_STORE(least->doubt, least->count);
  SUNTIMER_STORE(least->count, least->count + 1);
  nextVersion(log);
}
