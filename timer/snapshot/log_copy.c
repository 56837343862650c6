/* How a snapshot reads a solver's log while its thread may be writing it. */
#include "log_copy.h"

#include <stdlib.h>

#include "../notes/evidence/state.h"
#include "../notes/log_timeline.h"
#include "../notes/notes.h"

/* A signal or a fork may have stopped the writer in the midst of a change for good. */
enum { MAX_TRIES = 10000 };

static void load(void* data, const uint64_t* shown, size_t size) {
  for (size_t i = 0; i < size / sizeof *shown; i++) {
    const uint64_t word = SUNTIMER_LOAD(shown[i]);
    memcpy((char*)data + i * sizeof word, &word, sizeof word);
  }
}

typedef struct {
  double low[SUNTIMER_LOG_SETTINGS], high[SUNTIMER_LOG_SETTINGS];
  sunTimerSuspect suspects[SUNTIMER_LOG_SUSPECTS];
  sunTimerSolver solver;
} Copy;

/* Copies all that changes several words at a time, between two such changes. They are short
 * and soon become rare. */
static void loadSteady(const sunTimerLog* log, Copy* copy, sunTimerTimeline* timeline) {
  for (int tries = 0; tries < MAX_TRIES; tries++) {
    const unsigned long version = SUNTIMER_LOAD(log->version);
    load(copy->low, log->shown_low, sizeof copy->low);
    load(copy->high, log->shown_high, sizeof copy->high);
    load(timeline, log->shown_timeline, sizeof *timeline);
    for (int i = 0; i < SUNTIMER_LOG_SUSPECTS; i++) {
      const sunTimerSuspect* suspect = &log->suspects[i];
      copy->suspects[i] = (sunTimerSuspect){.index = SUNTIMER_LOAD(suspect->index),
                                            .count = SUNTIMER_LOAD(suspect->count),
                                            .doubt = SUNTIMER_LOAD(suspect->doubt)};
    }
    if (sunTimerVersionHeld(&log->version, version)) return;
  }
}

static void addWaiting(const sunTimerLog* log, sunTimerTimeline* timeline) {
  sunTimerWork work;
  if (!SUNTIMER_LOAD(log->has_waiting)) return;
  load(&work, log->shown_waiting, sizeof work);
  if (!work.steps && !work.ticks) return;
  const sunTimerInterval part = sunTimerWorkAsPart(&work);
  /* A cursor that knows of no earlier solve divides no interval. */
  sunTimerCursor cursor = {.inside = 1, .t = work.t_from};
  sunTimerTimelineRecord(timeline, &cursor, &part, work.t_from, sunTimerWorkEnd(&work),
                         sunTimerTimelineSum(timeline).seconds);
}

static sunTimerCost costOf(const sunTimerLiveCost* cost, double rate) {
  return (sunTimerCost){SUNTIMER_PEEK(cost->count), (double)SUNTIMER_PEEK(cost->ticks) * rate};
}

/* Two neighbours may have been read on either side of one's growth. */
static void removeOverlaps(sunTimerTimeline* timeline) {
  double end = -HUGE_VAL;
  for (int i = 0; i < timeline->count; i++) {
    sunTimerInterval* interval = &timeline->intervals[i];
    if (interval->t_begin < end) interval->t_begin = end;
    if (interval->t_end < interval->t_begin) interval->t_end = interval->t_begin;
    end = interval->t_end;
  }
}

static void convert(sunTimerTimeline* timeline, double rate) {
  for (int i = 0; i < timeline->count; i++) {
    sunTimerInterval* interval = &timeline->intervals[i];
    interval->seconds *= rate;
    for (int j = 0; j < SUNTIMER_SPLIT_COUNT; j++) interval->split[j] *= rate;
  }
}

static void readLog(const sunTimerLog* log, double rate, const sunTimerNotebook* notebook, int rank,
                    sunTimerProfile* profile, Copy* copy) {
  static const char* const settings[] = {"unknowns", "rtol", "atol", "krylov_dimension"};
  sunTimerSolver* solver = &copy->solver;
  loadSteady(log, copy, &solver->timeline);
  removeOverlaps(&solver->timeline);
  addWaiting(log, &solver->timeline);
  convert(&solver->timeline, rate);
  for (int i = 0; i < SUNTIMER_LOG_SETTINGS; i++) {
    if (copy->low[i] >= 0)
      sunTimerFactWiden(profile, &solver->settings, settings[i], copy->low[i], copy->high[i]);
  }
  for (int i = 0; i < log->counter_count; i++) {
    sunTimerFactAdd(profile, &solver->counters, log->counter_names[i],
                    (double)SUNTIMER_LOAD(log->counters[i]));
  }
  for (int i = 0; i < SUNTIMER_CAUSE_COUNT; i++)
    solver->rejected[i] = costOf(&log->rejected[i], rate);
  solver->restarts = costOf(&log->restarts, rate);
  solver->restart_steps = SUNTIMER_PEEK(log->restart_steps);
  for (int i = 0; i < SUNTIMER_LOG_SUSPECTS; i++) {
    const sunTimerSuspect* suspect = &copy->suspects[i];
    if (suspect->count <= suspect->doubt) continue;
    const sunTimerComponent component = {.index = suspect->index,
                                         .rank = rank,
                                         .count = suspect->count - suspect->doubt,
                                         .name = sunTimerComponentName(notebook, suspect->index)};
    sunTimerSolverAddComponent(profile, solver, &component);
  }
  sunTimerWatchCopy(&log->watch, solver->signs, rank);
  for (int i = 0; i < SUNTIMER_SIGN_COUNT; i++) {
    sunTimerSign* sign = &solver->signs[i];
    if (sign->count) sign->name = sunTimerComponentName(notebook, sign->component);
  }
}

static void nameLines(const sunTimerNotebook* notebook, sunTimerFullLines* full) {
  for (int i = 0; i < full->count; i++)
    full->lines[i].name = sunTimerComponentName(notebook, full->lines[i].index);
}

int sunTimerLogCopy(const sunTimerLog* log, int stale, double rate,
                    const sunTimerNotebook* notebook, sunTimerProfile* profile,
                    sunTimerLocation* location) {
  Copy* copy = calloc(1, sizeof *copy);
  if (!copy) {
    sunTimerProfileFail(profile);
    return -1;
  }
  sunTimerSolver* solver = &copy->solver;
  solver->package = log->names[0];
  solver->method = log->names[1];
  solver->linear_solver = log->names[2];
  solver->preconditioner = log->names[3];
  solver->pattern = log->pattern;
  nameLines(notebook, &solver->pattern.full_rows);
  nameLines(notebook, &solver->pattern.full_columns);
  if (!stale) readLog(log, rate, notebook, location->rank, profile, copy);
  if (SUNTIMER_PEEK(log->pattern_is_old) && (double)solver->pattern.unknowns != copy->high[0])
    solver->pattern.unknowns = 0; /* that of another problem */
  const int index = sunTimerProfileAddSolver(profile, solver);
  sunTimerFacts* tally = index < 0 ? NULL : sunTimerProfileTally(profile, location, index);
  if (tally) sunTimerFactsCopy(profile, tally, &solver->counters);
  sunTimerFactsFree(&solver->settings);
  sunTimerFactsFree(&solver->counters);
  free(copy);
  return index;
}
