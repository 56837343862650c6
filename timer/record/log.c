/* How a thread writes its solvers' logs. */
#include "log.h"

#include <string.h>

#include "recorder.h"

static void show(uint64_t* shown, const void* data, size_t size) {
  for (size_t i = 0; i < size / sizeof *shown; i++) {
    uint64_t word;
    memcpy(&word, (const char*)data + i * sizeof word, sizeof word);
    SUNTIMER_STORE(shown[i], word);
  }
}

static void nextVersion(sunTimerLog* log) { SUNTIMER_STORE(log->version, log->version + 1); }

static void showSettings(sunTimerLog* log) {
  nextVersion(log);
  show(log->shown_low, log->low, sizeof log->low);
  show(log->shown_high, log->high, sizeof log->high);
  nextVersion(log);
}

static void showTimeline(sunTimerLog* log) {
  nextVersion(log);
  show(log->shown_timeline, &log->timeline,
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
  memset(log->latest, 0xFF, sizeof log->latest);
  forgetCost(&log->restarts);
  SUNTIMER_POKE(log->restart_steps, 0);
  log->timeline.count = log->ramp = 0;
  log->total = 0;
  showSettings(log);
  showTimeline(log);
}

static void copyName(char* copy, const char* name) { strncat(copy, name, SUNTIMER_LOG_NAME - 1); }

sunTimerLog* sunTimerLogOf(sunTimerLog** list, const sunTimerPackage* package,
                           const sunTimerSetup* setup) {
  const char* const names[4] = {package->name, setup->method, setup->linear_solver,
                                setup->preconditioner};
  for (sunTimerLog* log = *list; log; log = log->next) {
    if (memcmp((const void*)log->literals, (const void*)names, sizeof names) == 0) return log;
  }
  sunTimerLog* log = *list;
  for (; log; log = log->next) {
    int same = 0;
    while (same < 4 && strncmp(log->names[same], names[same], SUNTIMER_LOG_NAME - 1) == 0) same++;
    if (same == 4) return log;
  }
  log = sunTimerAllocate(sizeof *log);
  if (!log) return NULL;
  memcpy((void*)log->literals, (const void*)names, sizeof names);
  for (int i = 0; i < 4; i++) copyName(log->names[i], names[i]);
  log->counter_count = package->counter_count;
  for (int i = 0; i < log->counter_count; i++)
    copyName(log->counter_names[i], package->counter_names[i]);
  sunTimerLogForget(log);
  log->next = *list;
  SUNTIMER_STORE(*list, log);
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
  const double numbers[] = {setup->unknowns, setup->rtol, setup->atol_min, setup->atol_max,
                            setup->krylov_dimension};
  uint64_t bits[sizeof numbers / sizeof *numbers];
  memcpy(bits, numbers, sizeof bits);
  if (memcmp(log->latest, bits, sizeof bits) == 0) return;
  memcpy(log->latest, bits, sizeof bits);
  if (widen(log, 0, setup->unknowns) + widen(log, 1, setup->rtol) + widen(log, 2, setup->atol_min) +
      widen(log, 2, setup->atol_max) + widen(log, 3, setup->krylov_dimension)) {
    showSettings(log);
  }
}

sunTimerTicks sunTimerLogReach(sunTimerLog* log, double t, double* low, double* high) {
  sunTimerTimelineReach(&log->timeline, &log->cursor, t, low, high);
  if (log->timeline.count < SUNTIMER_MAX_INTERVALS) return 0;
  /* A batch costs at most half of what an interval should. */
  const double half = log->total / (2 * SUNTIMER_MAX_INTERVALS);
  return half > (double)SUNTIMER_PATIENCE ? SUNTIMER_PATIENCE : (sunTimerTicks)half;
}

void sunTimerLogWork(sunTimerLog* log, const sunTimerInterval* work, double from, double to) {
  const int changed =
      sunTimerTimelineRecord(&log->timeline, &log->cursor, work, from, to, log->total);
  log->total += work->seconds;
  if (changed < 0) {
    showTimeline(log);
    return;
  }
  const sunTimerInterval* interval = &log->timeline.intervals[changed];
  const size_t offset = (size_t)((const char*)interval - (const char*)&log->timeline);
  show(log->shown_timeline + offset / sizeof(uint64_t), interval, sizeof *interval);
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
