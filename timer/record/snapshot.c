/* From the recorders of all threads to a profile. */
#include "snapshot.h"

#include <stdlib.h>

#include "../system/process.h"
#include "../version.h"
#include "environment.h"
#include "log.h"
#include "names.h"
#include "notes.h"
#include "recorder.h"
#include "warnings.h"

/* A node as it was read. */
typedef struct {
  const sunTimerLiveNode* live;
  sunTimerReading reading;
  sunTimerTicks inside; /* its children's ticks */
  int used, index;
} Row;

/* Reads all nodes that exist now. Children come first, so that a parent is at least as recent. */
static Row* readRows(const sunTimerRecorder* recorder, int* count) {
  const sunTimerLiveNode* live = &recorder->root;
  for (*count = 0; live; live = SUNTIMER_LOAD(live->next)) ++*count;
  Row* rows = calloc((size_t)*count, sizeof *rows);
  if (!rows) return NULL;
  live = &recorder->root;
  for (int i = 0; i < *count; i++, live = SUNTIMER_LOAD(live->next)) rows[i].live = live;

  const sunTimerView view = sunTimerViewOf(recorder);
  for (int i = *count - 1; i >= 0; i--) {
    Row* row = &rows[i];
    row->reading = sunTimerRead(&view, row->live);
    if (row->reading.ticks < row->inside) row->reading.ticks = row->inside;
    row->used |= row->reading.calls > 0 || row->reading.ticks > 0;
    if (i == 0) break;
    rows[row->live->parent->index].inside += row->reading.ticks;
    rows[row->live->parent->index].used |= row->used;
  }
  return rows;
}

/* A running visit can be the longest. The mean stands in for what a reset has left unknown. */
static void setExtremes(sunTimerNode* node, const Row* row, int stale, double rate) {
  const sunTimerTicks min = SUNTIMER_PEEK(row->live->min);
  const sunTimerTicks max = SUNTIMER_PEEK(row->live->max);
  if (node->calls <= 0) return;
  const double mean = node->seconds / (double)node->calls;
  const int known = !stale && min <= max;
  node->min_seconds = known ? fmin((double)min * rate, mean) : mean;
  const sunTimerTicks longest = known && max > row->reading.running ? max : row->reading.running;
  node->max_seconds = fmin(fmax((double)longest * rate, mean), node->seconds);
}

/* Adds the logs that the used nodes point to, and points the nodes at their solvers. */
static void addSolvers(sunTimerProfile* profile, sunTimerLocation* location, const Row* rows,
                       int count, const sunTimerLog* log, int stale, double rate) {
  for (; log; log = log->next) {
    int solver = -1;
    for (int i = 0; i < count; i++) {
      if (!rows[i].used || rows[i].live->log != log) continue;
      if (solver < 0) solver = sunTimerLogCopy(log, stale, rate, profile, location);
      location->nodes[rows[i].index].solver = solver;
    }
  }
}

static void addLocation(sunTimerProfile* profile, const sunTimerRecorder* recorder, int rank,
                        double rate) {
  sunTimerNameBuffer buffer;
  const int stale = SUNTIMER_LOAD(recorder->epoch) != sunTimerEpoch();
  int count = 0;
  Row* rows = readRows(recorder, &count);
  if (!rows) profile->failed = 1;
  sunTimerLocation* location = NULL;
  if (rows && rows[0].used) {
    location = sunTimerProfileAddLocation(profile, rank, recorder->thread,
                                          sunTimerFactText(&profile->meta, "host"));
  }
  for (int i = 0; location && i < count && !profile->failed; i++) {
    const sunTimerLiveNode* live = rows[i].live;
    if (!rows[i].used) continue;
    rows[i].index = location->node_count;
    sunTimerNode* node =
        sunTimerProfileAddNode(profile, location, i ? rows[live->parent->index].index : -1,
                               i ? sunTimerNameOf(live->id, &buffer) : "run");
    if (!node) break;
    node->entry = i && (live->key & SUNTIMER_KEY_ENTRY);
    node->calls = rows[i].reading.calls;
    node->seconds = (double)rows[i].reading.ticks * rate;
    setExtremes(node, &rows[i], stale, rate);
  }
  if (location && !profile->failed) {
    addSolvers(profile, location, rows, count, SUNTIMER_LOAD(recorder->logs), stale, rate);
  }
  free(rows);
}

static void describeRun(sunTimerProfile* profile) {
  char text[SUNTIMER_MAX_NAME];
  sunTimerFacts* meta = &profile->meta;
  sunTimerFactSetText(profile, meta, "sundials_version", SUNDIALS_VERSION);
  sunTimerFactSetText(profile, meta, "suntimer_version", SUNTIMER_VERSION);
  sunTimerProcessCommand(text, sizeof text);
  sunTimerFactSetText(profile, meta, "command", text);
  sunTimerFactSetText(profile, meta, "clock", sunTimerClockName());
  sunTimerProcessHost(text, sizeof text);
  sunTimerFactSetText(profile, meta, "host", text);
  sunTimerProcessDate(text, sizeof text);
  sunTimerFactSetText(profile, meta, "date", text);
  sunTimerFactSetValue(profile, meta, "pid", sunTimerProcessId());
  const int ranks = sunTimerJobSize();
  if (ranks) sunTimerFactSetValue(profile, meta, "ranks", ranks);
  profile->traced = sunTimerSettings.trace != NULL;
}

/* A run in which nothing was timed still has its root. */
static void addBareLocation(sunTimerProfile* profile, int rank) {
  sunTimerLocation* location =
      sunTimerProfileAddLocation(profile, rank, 0, sunTimerFactText(&profile->meta, "host"));
  sunTimerNode* root = location ? sunTimerProfileAddNode(profile, location, -1, "run") : NULL;
  if (!root) return;
  root->calls = 1;
  root->seconds = root->min_seconds = root->max_seconds =
      sunTimerSettings.clock == SUNTIMER_CLOCK_CPU ? 0 : profile->wall_seconds;
}

sunTimerProfile* sunTimerSnapshot(int rank) {
  sunTimerBegin();
  sunTimerProfile* profile = sunTimerProfileCreate();
  if (!profile) return NULL;
  if (rank < 0) rank = sunTimerSettings.rank;
  describeRun(profile);
  const double rate = sunTimerClockRate(NULL);

  sunTimerLock(SUNTIMER_LOCK_STATE);
  for (const sunTimerRecorder* recorder = sunTimerRecorders(); recorder;
       recorder = recorder->next) {
    addLocation(profile, recorder, rank, rate);
  }
  profile->wall_seconds = (double)sunTimerWallTicks() * rate;
  sunTimerNotesCopy(profile, rank);
  sunTimerWarningsCopy(profile);
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  if (!profile->location_count) addBareLocation(profile, rank);

  double reading = 0;
  double step = 0;
  sunTimerClockCost(&reading, &step);
  profile->visit_seconds = 2 * reading * rate;
  profile->tick_seconds = step * rate;
  if (!profile->failed) return profile;
  sunTimerProfileFree(profile);
  return NULL;
}
