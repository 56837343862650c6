/* How a snapshot reads a solver's log while its thread may be writing it. */
#include <stdlib.h>
#include <string.h>

#include "log.h"
#include "notes.h"

static void load(void* data, const uint64_t* shown, size_t size) {
  for (size_t i = 0; i < size / sizeof *shown; i++) {
    const uint64_t word = SUNTIMER_LOAD(shown[i]);
    memcpy((char*)data + i * sizeof word, &word, sizeof word);
  }
}

typedef struct {
  double low[SUNTIMER_LOG_SETTINGS], high[SUNTIMER_LOG_SETTINGS];
  sunTimerSuspect suspects[SUNTIMER_LOG_SUSPECTS];
} Copy;

/* Copies all that changes several words at a time, between two such changes. They are short and
 * soon become rare, and the writer never waits for us. */
static void loadSteady(const sunTimerLog* log, Copy* copy, sunTimerTimeline* timeline) {
  unsigned long version = 0;
  do {
    version = SUNTIMER_LOAD(log->version);
    load(copy->low, log->shown_low, sizeof copy->low);
    load(copy->high, log->shown_high, sizeof copy->high);
    load(timeline, log->shown_timeline, sizeof *timeline);
    for (int i = 0; i < SUNTIMER_LOG_SUSPECTS; i++) {
      const sunTimerSuspect* suspect = &log->suspects[i];
      copy->suspects[i] =
          (sunTimerSuspect){SUNTIMER_LOAD(suspect->index), SUNTIMER_LOAD(suspect->count),
                            SUNTIMER_LOAD(suspect->doubt)};
    }
  } while (version % 2 || version != SUNTIMER_LOAD(log->version));
}

static sunTimerCost costOf(const sunTimerLiveCost* cost, double rate) {
  return (sunTimerCost){SUNTIMER_PEEK(cost->count), (double)SUNTIMER_PEEK(cost->ticks) * rate};
}

static void convert(sunTimerTimeline* timeline, double rate) {
  double end = -HUGE_VAL;
  for (int i = 0; i < timeline->count; i++) {
    sunTimerInterval* interval = &timeline->intervals[i];
    /* Two neighbours may have been read on either side of one's growth. */
    if (interval->t_begin < end) interval->t_begin = end;
    if (interval->t_end < interval->t_begin) interval->t_end = interval->t_begin;
    end = interval->t_end;
    interval->seconds *= rate;
    for (int j = 0; j < SUNTIMER_SPLIT_COUNT; j++) interval->split[j] *= rate;
  }
}

static void readLog(const sunTimerLog* log, double rate, int rank, sunTimerProfile* profile,
                    sunTimerSolver* solver) {
  static const char* const settings[] = {"unknowns", "rtol", "atol", "krylov_dimension"};
  Copy copy;
  loadSteady(log, &copy, &solver->timeline);
  convert(&solver->timeline, rate);
  for (int i = 0; i < SUNTIMER_LOG_SETTINGS; i++) {
    if (copy.low[i] >= 0)
      sunTimerFactWiden(profile, &solver->settings, settings[i], copy.low[i], copy.high[i]);
  }
  for (int i = 0; i < log->counter_count; i++) {
    sunTimerFactAdd(profile, &solver->counters, log->counter_names[i],
                    (double)SUNTIMER_PEEK(log->counters[i]));
  }
  for (int i = 0; i < SUNTIMER_CAUSE_COUNT; i++)
    solver->rejected[i] = costOf(&log->rejected[i], rate);
  solver->restarts = costOf(&log->restarts, rate);
  solver->restart_steps = SUNTIMER_PEEK(log->restart_steps);
  for (int i = 0; i < SUNTIMER_LOG_SUSPECTS; i++) {
    const sunTimerSuspect* suspect = &copy.suspects[i];
    if (suspect->count <= suspect->doubt) continue;
    const sunTimerComponent component = {suspect->index, rank, suspect->count - suspect->doubt,
                                         sunTimerComponentName(suspect->index)};
    sunTimerSolverAddComponent(profile, solver, &component);
  }
}

int sunTimerLogCopy(const sunTimerLog* log, int stale, double rate, sunTimerProfile* profile,
                    sunTimerLocation* location) {
  sunTimerSolver solver = {.package = log->names[0],
                           .method = log->names[1],
                           .linear_solver = log->names[2],
                           .preconditioner = log->names[3]};
  if (!stale) readLog(log, rate, location->rank, profile, &solver);
  const int index = sunTimerProfileAddSolver(profile, &solver);
  sunTimerFacts* tally = index < 0 ? NULL : sunTimerProfileTally(profile, location, index);
  if (tally) sunTimerFactsCopy(profile, tally, &solver.counters);
  free(solver.settings.items);
  free(solver.counters.items);
  return index;
}
