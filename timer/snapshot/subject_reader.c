/* Reads what a process has recorded into a profile. */
#include "subject_reader.h"

#include "../notes/failures.h"
#include "../notes/names.h"
#include "../notes/notes.h"
#include "../notes/warnings.h"
#include "estimate.h"
#include "log_copy.h"
#include "stopped.h"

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

static void addRow(const sunTimerSubject* subject, sunTimerProfile* profile,
                   sunTimerLocation* location, sunTimerNodeRecord* node, int stale) {
  const double rate = subject->rate;
  sunTimerNameBuffer buffer;
  const sunTimerNodeRecord* parent = sunTimerParent(node);
  node->row = location->node_count;
  sunTimerNode* row = sunTimerProfileAddNode(
      profile, location, parent ? parent->row : -1,
      parent ? sunTimerNameIn(subject->notebook, node->key.id, &buffer) : "run");
  if (!row) return;
  row->entry = node->key.kind == SUNTIMER_NODE_ENTRY;
  row->calls = node->reading.calls;
  row->seconds = (double)node->reading.ticks * rate;
  setExtremes(row, &node->reading, stale, rate);
}

/* Adds the logs that the rows point to, and points the rows at their solvers. */
static void addSolvers(const sunTimerSubject* subject, sunTimerProfile* profile,
                       sunTimerLocation* location, const sunTimerNodeRecord* newest,
                       const sunTimerLog* log, int stale) {
  for (; log; log = log->next) {
    int solver = -1;
    for (const sunTimerNodeRecord* node = newest; node; node = node->older) {
      if (node->row < 0 || node->key.log != log) continue;
      if (solver < 0)
        solver = sunTimerLogCopy(log, stale, subject->rate, subject->notebook, profile, location);
      location->nodes[node->row].solver = solver;
    }
  }
}

static void addMishaps(const sunTimerSubject* subject, sunTimerProfile* profile,
                       const sunTimerNodeRecord* node) {
  static const sunTimerWarning warnings[SUNTIMER_MISHAP_COUNT] = {
      [SUNTIMER_MISHAP_ABANDONED] = SUNTIMER_WARN_ABANDONED,
      [SUNTIMER_MISHAP_UNCOUNTED] = SUNTIMER_WARN_UNCOUNTED,
      [SUNTIMER_MISHAP_INTERRUPTED] = SUNTIMER_WARN_INTERRUPTED};
  for (int i = 0; i < SUNTIMER_MISHAP_COUNT; i++)
    sunTimerWarningAdd(subject->notebook, profile, warnings[i], node->key.id,
                       SUNTIMER_PEEK(node->mishaps[i]));
}

/* These may be running, or a jump may have left them long ago. We cannot tell, so we say so. */
static void noteOpenEntries(const sunTimerSubject* subject, sunTimerProfile* profile,
                            const sunTimerTree* tree) {
  const sunTimerNodeRecord* node = (const sunTimerNodeRecord*)SUNTIMER_LOAD(tree->live.top);
  for (; node; node = sunTimerParent(node)) {
    if (node->key.kind != SUNTIMER_NODE_ENTRY) continue;
    if (SUNTIMER_LOAD(node->origin) == SUNTIMER_BEGAN_IN_PARENT) continue;
    profile->complete = 0;
    if (subject->at_end)
      sunTimerWarningAdd(subject->notebook, profile, SUNTIMER_WARN_UNRETURNED, node->key.id, 1);
  }
}

static void addLocation(const sunTimerSubject* subject, sunTimerProfile* profile,
                        sunTimerRecorder* recorder) {
  sunTimerTree* tree = &recorder->tree;
  const int stale = SUNTIMER_LOAD(tree->epoch) != SUNTIMER_PEEK(subject->roster->epoch);
  const sunTimerView view = subject->view_of(subject, recorder);
  sunTimerNodeRecord* newest = sunTimerEstimateTree(&view);
  gatherRows(newest);
  if (tree->root.row == UNUSED) return;
  sunTimerLocation* location = sunTimerProfileAddLocation(profile, subject->rank, tree->thread,
                                                          sunTimerFactText(&profile->meta, "host"));
  for (sunTimerNodeRecord* node = &tree->root; node && !profile->failed;
       node = nextRead(node, newest)) {
    if (node->row == USED) addRow(subject, profile, location, node, stale);
    if (!stale) addMishaps(subject, profile, node);
    if (node->key.kind == SUNTIMER_NODE_COUNTED_STEPS && node->reading.calls > 0)
      profile->sample = subject->sample;
  }
  if (!profile->failed)
    addSolvers(subject, profile, location, newest, SUNTIMER_LOAD(recorder->logs), stale);
}

void sunTimerSubjectRead(const sunTimerSubject* subject, sunTimerProfile* profile) {
  for (sunTimerRecorder* recorder = subject->roster->first; recorder; recorder = recorder->next) {
    addLocation(subject, profile, recorder);
    noteOpenEntries(subject, profile, &recorder->tree);
    if (subject->is_cut_short || recorder == subject->caller)
      sunTimerNoteStop(subject, recorder, profile);
  }
  sunTimerNotesCopy(subject->notebook, profile, subject->rank);
  sunTimerFailuresCopy(subject->notebook, profile);
  sunTimerWarningsCopy(subject->notebook, profile);
}

void sunTimerNoteClockCost(sunTimerProfile* profile) {
  const double rate = sunTimerClockRate(NULL);
  double reading = 0;
  double step = 0;
  sunTimerClockCost(&reading, &step);
  profile->visit_seconds = 2 * reading * rate;
  /* Most visits are then only counted. bench/overhead.py finds that this saves about a third. */
  if (profile->sample) profile->visit_seconds *= 2.0 / 3;
  profile->tick_seconds = step * rate;
}
