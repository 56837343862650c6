/* From the recorders of all threads to a profile. */
#include "snapshot.h"

#include "../system/process.h"
#include "../version.h"
#include "environment.h"
#include "failures.h"
#include "log_copy.h"
#include "names.h"
#include "notes.h"
#include "recorder.h"
#include "warnings.h"

enum { UNUSED = -2, USED = -1 }; /* a node's `row` before it has one */

static void addReading(sunTimerReading* sum, const sunTimerReading* part) {
  sum->ticks += part->ticks;
  sum->calls += part->calls;
  if (part->running > sum->running) sum->running = part->running;
  if (part->min < sum->min) sum->min = part->min;
  if (part->max > sum->max) sum->max = part->max;
}

/* Gives each node's figures to the node that stands for it, and finds those that get a row. */
static void gatherRows(sunTimerNodeRecord* newest) {
  for (sunTimerNodeRecord* node = newest; node; node = node->older) node->row = UNUSED;
  for (sunTimerNodeRecord* node = newest; node; node = node->older) {
    if (sunTimerIsHidden(node)) continue;
    if (node->shown != node) {
      addReading(&node->shown->reading, &node->reading);
    } else if (node->row == USED || node->reading.calls > 0 || node->reading.ticks > 0) {
      node->row = USED;
      if (node->older) sunTimerParent(node)->row = USED;
    }
  }
}

/* The nodes that a snapshot has read, the oldest first. */
static sunTimerNodeRecord* nextRead(const sunTimerNodeRecord* node,
                                    const sunTimerNodeRecord* newest) {
  return node == newest ? NULL : SUNTIMER_LOAD(node->newer);
}

/* A running visit can be the longest. The mean stands in for what a reset has left unknown. */
static void setExtremes(sunTimerNode* row, const sunTimerReading* reading, int stale, double rate) {
  if (row->calls <= 0) return;
  const double mean = row->seconds / (double)row->calls;
  const int known = !stale && reading->min <= reading->max;
  const sunTimerTicks longest =
      known && reading->max > reading->running ? reading->max : reading->running;
  row->min_seconds = known ? fmin((double)reading->min * rate, mean) : mean;
  row->max_seconds = fmin(fmax((double)longest * rate, mean), row->seconds);
}

static void addRow(sunTimerProfile* profile, sunTimerLocation* location, sunTimerNodeRecord* node,
                   int stale, double rate) {
  sunTimerNameBuffer buffer;
  const sunTimerNodeRecord* parent = sunTimerParent(node);
  node->row = location->node_count;
  sunTimerNode* row =
      sunTimerProfileAddNode(profile, location, parent ? parent->row : -1,
                             parent ? sunTimerNameOf(node->key.id, &buffer) : "run");
  if (!row) return;
  row->entry = node->key.kind == SUNTIMER_NODE_ENTRY;
  row->calls = node->reading.calls;
  row->seconds = (double)node->reading.ticks * rate;
  setExtremes(row, &node->reading, stale, rate);
}

/* Adds the logs that the rows point to, and points the rows at their solvers. */
static void addSolvers(sunTimerProfile* profile, sunTimerLocation* location,
                       const sunTimerNodeRecord* newest, const sunTimerLog* log, int stale,
                       double rate) {
  for (; log; log = log->next) {
    int solver = -1;
    for (const sunTimerNodeRecord* node = newest; node; node = node->older) {
      if (node->row < 0 || node->key.log != log) continue;
      if (solver < 0) solver = sunTimerLogCopy(log, stale, rate, profile, location);
      location->nodes[node->row].solver = solver;
    }
  }
}

static void addMishaps(sunTimerProfile* profile, const sunTimerNodeRecord* node) {
  static const sunTimerWarning warnings[SUNTIMER_MISHAP_COUNT] = {
      [SUNTIMER_MISHAP_ABANDONED] = SUNTIMER_WARN_ABANDONED,
      [SUNTIMER_MISHAP_UNCOUNTED] = SUNTIMER_WARN_UNCOUNTED,
      [SUNTIMER_MISHAP_INTERRUPTED] = SUNTIMER_WARN_INTERRUPTED};
  for (int i = 0; i < SUNTIMER_MISHAP_COUNT; i++)
    sunTimerWarningAdd(profile, warnings[i], node->key.id, SUNTIMER_PEEK(node->mishaps[i]));
}

/* These may be running, or a jump may have left them long ago. We cannot tell, so we say so. */
static void noteOpenEntries(sunTimerProfile* profile, const sunTimerTree* tree, int at_end) {
  const sunTimerNodeRecord* node = (const sunTimerNodeRecord*)SUNTIMER_LOAD(tree->live.top);
  for (; node; node = sunTimerParent(node)) {
    if (node->key.kind != SUNTIMER_NODE_ENTRY) continue;
    if (SUNTIMER_LOAD(node->origin) == SUNTIMER_BEGAN_IN_PARENT) continue;
    profile->complete = 0;
    if (at_end) sunTimerWarningAdd(profile, SUNTIMER_WARN_UNRETURNED, node->key.id, 1);
  }
}

static void addLocation(sunTimerProfile* profile, sunTimerRecorder* recorder, int rank,
                        double rate) {
  sunTimerTree* tree = &recorder->tree;
  const int stale = SUNTIMER_LOAD(tree->epoch) != sunTimerEpoch();
  const sunTimerView view = sunTimerViewOf(recorder);
  sunTimerNodeRecord* newest = sunTimerTotalsRead(&view);
  gatherRows(newest);
  if (tree->root.row == UNUSED) return;
  sunTimerLocation* location = sunTimerProfileAddLocation(profile, rank, tree->thread,
                                                          sunTimerFactText(&profile->meta, "host"));
  for (sunTimerNodeRecord* node = &tree->root; node && !profile->failed;
       node = nextRead(node, newest)) {
    if (node->row == USED) addRow(profile, location, node, stale, rate);
    if (!stale) addMishaps(profile, node);
    if (node->key.kind == SUNTIMER_NODE_COUNTED_STEPS && node->reading.calls > 0)
      profile->sample = sunTimerSettings.sample;
  }
  if (!profile->failed)
    addSolvers(profile, location, newest, SUNTIMER_LOAD(recorder->logs), stale, rate);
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

static sunTimerProfile* takeSnapshot(int rank, int at_end) {
  sunTimerProfile* profile = sunTimerProfileCreate();
  if (!profile) return NULL;
  if (rank < 0) rank = sunTimerSettings.rank;
  describeRun(profile);
  const double rate = sunTimerClockRate(NULL);

  sunTimerLock(SUNTIMER_LOCK_STATE);
  for (sunTimerRecorder* recorder = sunTimerRecorders(); recorder; recorder = recorder->next) {
    addLocation(profile, recorder, rank, rate);
    noteOpenEntries(profile, &recorder->tree, at_end);
  }
  profile->wall_seconds = (double)sunTimerWallTicks() * rate;
  sunTimerNotesCopy(profile, rank);
  sunTimerFailuresCopy(profile);
  sunTimerWarningsCopy(profile);
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  if (!profile->location_count) addBareLocation(profile, rank);

  double reading = 0;
  double step = 0;
  sunTimerClockCost(&reading, &step);
  profile->visit_seconds = 2 * reading * rate;
  /* Most visits are then only counted. bench/overhead.py finds that this saves about a third. */
  if (profile->sample) profile->visit_seconds *= 2.0 / 3;
  profile->tick_seconds = step * rate;
  if (!profile->failed) return profile;
  sunTimerProfileFree(profile);
  return NULL;
}

sunTimerProfile* sunTimerSnapshot(int rank) { return takeSnapshot(rank, 0); }
sunTimerProfile* sunTimerSnapshotAtEnd(void) { return takeSnapshot(-1, 1); }
