/* Copies a thread's recorder out of another process.
 *
 * The thread goes on meanwhile. What has been finished is read before what is under way, so a visit
 * or a step that ends in between is missed, but none is counted twice. */
#include "recorder_copy.h"

#include <stdlib.h>

#include "notes/evidence/state.h"

enum { MAX_TRIES = 100, MAX_LOGS = 1024 };

/* The copy of a log whose thread was stopped in the midst of a change is taken as it is. */
static sunTimerLog* copySteadyLog(Remote* remote, const sunTimerLog* address) {
  sunTimerLog* log = copyRemote(remote, address, 1, sizeof *log);
  for (int tries = 0; log && tries < MAX_TRIES; tries++) {
    unsigned long version = 0;
    readRemote(remote, &address->version, &version, sizeof version);
    if (remote->error || sunTimerVersionHeld(&version, log->version)) break;
    readRemote(remote, address, log, sizeof *log);
  }
  if (log) log->version = 0;
  return log;
}

static int isSoundLog(const sunTimerLog* log) {
  sunTimerTimeline timeline;
  memcpy(&timeline, log->shown_timeline, sizeof timeline);
  int sound = log->counter_count >= 0 && log->counter_count <= SUNTIMER_MAX_COUNTERS &&
              log->steps_counter < log->counter_count && timeline.count >= 0 &&
              timeline.count <= SUNTIMER_MAX_INTERVALS && log->pattern.grid_size >= 0 &&
              log->pattern.grid_size <= SUNTIMER_MAX_GRID &&
              (unsigned)log->pattern.full_rows.count <= SUNTIMER_MAX_FULL_LINES &&
              (unsigned)log->pattern.full_columns.count <= SUNTIMER_MAX_FULL_LINES;
  for (size_t i = 0; i < sizeof log->names / sizeof *log->names; i++)
    sound &= !log->names[i][SUNTIMER_LOG_NAME - 1];
  for (int i = 0; i < SUNTIMER_MAX_COUNTERS; i++)
    sound &= !log->counter_names[i][SUNTIMER_LOG_NAME - 1];
  return sound;
}

static void copyLogs(Remote* remote, sunTimerLog** link, Addresses* logs) {
  for (int count = 0; *link && expectRemote(remote, count < MAX_LOGS); count++) {
    sunTimerLog* log = copySteadyLog(remote, *link);
    if (!log || !expectRemote(remote, isSoundLog(log))) return;
    if (log->watch.state)
      log->watch.state = copyRemote(remote, log->watch.state, 1, sizeof(sunTimerWatchState));
    addAddress(logs, *link, log);
    *link = log;
    link = &log->next;
  }
}

/* The copy of what a pointer leads to. That must have been copied, unless the pointer is NULL. */
static void* follow(Remote* remote, Addresses* addresses, const void* address) {
  void* copy = copyAt(addresses, address);
  expectRemote(remote, copy || !address);
  return copy;
}

static void linkNode(Remote* remote, sunTimerNodeRecord* node, Addresses* nodes, Addresses* logs) {
  sunTimerNodeRecord* parent = follow(remote, nodes, node->live.parent);
  node->live.parent = parent ? &parent->live : NULL;
  node->shown = follow(remote, nodes, node->shown);
  node->steps = follow(remote, nodes, node->steps);
  node->key.log = follow(remote, logs, node->key.log);
  const int has_place = node->older ? parent && node->depth == parent->depth + 1 : !parent;
  expectRemote(remote, parent || node->key.kind == SUNTIMER_NODE_ROOT);
  expectRemote(remote, has_place && node->shown && (node->live.timed || (node->steps && parent)));
}

/* Children come before their parents, so that a parent is at least as recent. */
static void copyNodes(Remote* remote, const sunTimerTree* address, sunTimerTree* tree,
                      Addresses* nodes, Addresses* logs) {
  sunTimerNodeRecord** link = &tree->newest;
  sunTimerNodeRecord* newer = NULL;
  while (*link != &address->root) {
    expectRemote(remote, nodes->count < SUNTIMER_MAX_NODES);
    sunTimerNodeRecord* node = copyRemote(remote, *link, 1, sizeof *node);
    if (!node) return;
    addAddress(nodes, *link, node);
    node->newer = newer;
    *link = newer = node;
    link = &node->older;
  }
  readRemote(remote, &address->root, &tree->root, sizeof tree->root);
  addAddress(nodes, &address->root, &tree->root);
  *link = &tree->root;
  tree->root.newer = newer;
  tree->root.older = NULL;
  for (sunTimerNodeRecord* node = tree->newest; node; node = node->older)
    linkNode(remote, node, nodes, logs);
}

/* Reads anew which visits are open, and since when. */
static void copyOpenVisits(Remote* remote, const sunTimerTree* address, sunTimerTree* tree,
                           Addresses* nodes) {
  const sunTimerLiveNode* open = NULL;
  readRemote(remote, &address->live.top, &open, sizeof(void*));
  tree->live.top = follow(remote, nodes, open);
  for (sunTimerLiveNode* node = tree->live.top; node && !remote->error; node = node->parent) {
    sunTimerLiveNode latest;
    readRemote(remote, open, &latest, sizeof latest);
    node->start = latest.start;
    open = latest.parent;
  }
}

/* Frames are left out if a call has come or gone meanwhile. Its solver's log is then up to date. */
static void copyFrames(Remote* remote, const sunTimerRecorder* address, sunTimerRecorder* recorder,
                       Addresses* logs) {
  sunTimerFrames before, after;
  sunTimerBatch* batch = &recorder->tree.live.batch;
  readRemote(remote, &address->frames, &before, sizeof before);
  readRemote(remote, &address->tree.live.batch, batch, sizeof *batch);
  batch->log = copyAt(logs, batch->log);
  sunTimerFrame** link = &recorder->frames.top;
  *link = before.top;
  for (int depth = 0; *link && depth < SUNTIMER_MAX_DEPTH; depth++) {
    sunTimerFrame* frame = copyRemote(remote, *link, 1, sizeof *frame);
    if (!frame) break;
    frame->log = copyAt(logs, frame->log);
    frame->outer_batch.log = copyAt(logs, frame->outer_batch.log);
    *link = frame;
    link = &frame->outer;
  }
  *link = NULL;
  readRemote(remote, &address->frames, &after, sizeof after);
  if (after.clock != before.clock || after.top != before.top) recorder->frames.top = NULL;
}

sunTimerRecorder* copyRecorder(Remote* remote, const sunTimerRecorder* address, Addresses* logs) {
  sunTimerRecorder* recorder = copyRemote(remote, address, 1, sizeof *recorder);
  if (!recorder) return NULL;
  Addresses nodes = {0};
  copyLogs(remote, &recorder->logs, logs);
  copyNodes(remote, &address->tree, &recorder->tree, &nodes, logs);
  copyOpenVisits(remote, &address->tree, &recorder->tree, &nodes);
  copyFrames(remote, address, recorder, logs);
  free(nodes.items);
  return remote->error ? NULL : recorder;
}

void showWaitingSteps(sunTimerRecorder* recorder, const sunTimerView* view) {
  const sunTimerBatch* batch = &recorder->tree.live.batch;
  for (sunTimerFrame* frame = recorder->frames.top; frame;
       batch = &frame->outer_batch, frame = frame->outer) {
    if (frame->kind != SUNTIMER_ENTRY_STEPS || !batch->log || !frame->log) continue;
    sunTimerWork work = batch->work;
    if (view->now_known) work.ticks += sunTimerSince(batch->since, view->now);
    sunTimerLogShowWaiting(batch->log, &work);
    sunTimerFrameCreditSteps(frame, batch->taken);
  }
}
