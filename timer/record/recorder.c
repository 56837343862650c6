/* A recorder for each thread, and the switches that act on them all. */
#include "recorder.h"

#include <string.h>

#include "../notes/failures.h"
#include "../notes/settings.h"
#include "../notes/warnings.h"
#include "jumps.h"
#include "steps.h"

SUNTIMER_THREAD_LOCAL sunTimerRecorder* sunTimerThreadRecorder;
static SUNTIMER_THREAD_LOCAL int is_first_thread;

/* Fixed at the start. */
static const sunTimerListener* listener;

/* Written under the state lock. */
static int enabled;
static sunTimerRoster roster;
static sunTimerTicks first_thread_start; /* the thread that loaded us counts from then on */

const sunTimerRoster* sunTimerThisRoster(void) { return &roster; }
int sunTimerIsEnabled(void) { return SUNTIMER_PEEK(enabled); }
unsigned sunTimerEpoch(void) { return SUNTIMER_PEEK(roster.epoch); }

sunTimerView sunTimerViewOf(sunTimerRecorder* recorder) {
  sunTimerView view = {.tree = &recorder->tree};
  if (recorder == sunTimerThreadRecorder) {
    view.now = sunTimerClockNow();
    view.now_known = 1;
  } else if (SUNTIMER_LOAD(recorder->tree.live.top)) {
    view.now_known = sunTimerClockOf(recorder->clock, &view.now);
  }
  return view;
}

static sunTimerRecorder* createRecorder(int thread) {
  sunTimerRecorder* recorder = sunTimerAllocate(sizeof *recorder);
  if (!recorder) return NULL;
  sunTimerTree* tree = &recorder->tree;
  tree->thread = thread;
  tree->inline_clock = roster.clock == SUNTIMER_CLOCK_COUNTER;
  tree->inline_visits = tree->inline_clock && !sunTimerSettings.interval;
  tree->traced = sunTimerSettings.trace != NULL;
  tree->listener = listener;
  tree->epoch = roster.epoch;
  sunTimerTreeStart(tree);
  recorder->frames.tree = tree;
  sunTimerFramesSetTop(&recorder->frames, NULL);
  return recorder;
}

/* Takes the first recorder that no living thread has, and opens its root. The first thread's root
 * goes back to the start of the run, so it cannot follow another thread's in one recorder. */
sunTimerRecorder* sunTimerRecorderTake(void) {
  const int saved = errno;
  int thread = 0;
  sunTimerLock(SUNTIMER_LOCK_STATE);
  sunTimerRecorder** link = &roster.first;
  for (; *link && ((*link)->taken || is_first_thread); link = &(*link)->next) thread++;
  if (!*link) *link = createRecorder(thread);
  sunTimerRecorder* recorder = *link;
  if (recorder) {
    sunTimerTree* tree = &recorder->tree;
    const sunTimerTicks now = sunTimerClockNow();
    recorder->taken = 1;
    recorder->clock = sunTimerClockHandle();
    recorder->upkeep_due = now;
    SUNTIMER_POKE(tree->reset_at, is_first_thread ? first_thread_start : now);
    sunTimerLivePush(&tree->live, &tree->root.live, tree->reset_at);
    sunTimerThreadWatch(recorder);
  }
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  sunTimerThreadRecorder = recorder;
  errno = saved;
  return recorder;
}

/* Sums have a baseline. Extremes and the solvers' logs cannot, so their own thread clears them. */
void sunTimerRecorderCatchUp(sunTimerRecorder* recorder) {
  sunTimerTree* tree = &recorder->tree;
  const unsigned latest = sunTimerEpoch();
  if (tree->epoch == latest) return;
  recorder->frames.last_solver = NULL;
  sunTimerTreeForget(tree);
  for (sunTimerLog* log = recorder->logs; log; log = log->next) sunTimerLogForget(log);
  sunTimerStepsForget(tree, recorder->frames.top, sunTimerNow(tree));
  SUNTIMER_STORE(tree->epoch, latest);
}

void sunTimerRecorderAllowInline(sunTimerRecorder* recorder) {
  sunTimerLock(SUNTIMER_LOCK_STATE);
  const int may_open = enabled && recorder->tree.epoch == roster.epoch;
  SUNTIMER_POKE(recorder->tree.live.may_open, may_open ? UINTPTR_MAX : 0);
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
}

static void forbidInline(void) {
  for (sunTimerRecorder* recorder = roster.first; recorder; recorder = recorder->next)
    SUNTIMER_POKE(recorder->tree.live.may_open, 0);
}

void sunTimerRecordersEnable(int on) {
  sunTimerLock(SUNTIMER_LOCK_STATE);
  SUNTIMER_POKE(enabled, on && sunTimerSettings.enabled);
  if (!enabled) forbidInline();
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
}

void sunTimerRecordersReset(void) {
  sunTimerLock(SUNTIMER_LOCK_STATE);
  roster.wall_start = sunTimerClockWall();
  if (is_first_thread || roster.clock != SUNTIMER_CLOCK_CPU)
    first_thread_start = sunTimerClockNow();
  for (sunTimerRecorder* recorder = roster.first; recorder; recorder = recorder->next) {
    const sunTimerView view = sunTimerViewOf(recorder);
    sunTimerTotalsReset(&view);
  }
  sunTimerWarningsForget();
  sunTimerFailuresForget();
  SUNTIMER_POKE(roster.epoch, roster.epoch + 1);
  forbidInline();
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
}

void sunTimerRecordersStart(sunTimerClockKind kind, const sunTimerListener* process) {
  listener = process;
  roster.clock = kind;
  enabled = sunTimerSettings.enabled;
  is_first_thread = 1;
  roster.wall_start = sunTimerClockWall();
  first_thread_start = roster.clock == SUNTIMER_CLOCK_CPU ? sunTimerClockNow() : roster.wall_start;
}

/* A forked child reports its own work alone. It has one thread, whose CPU time starts again. */
void sunTimerRecordersForked(void) {
  sunTimerRecorder* own = sunTimerThreadRecorder;
  is_first_thread = 1;
  first_thread_start = sunTimerClockNow();
  for (sunTimerRecorder* recorder = roster.first; recorder; recorder = recorder->next) {
    if (recorder == own) continue;
    recorder->tree.live.top = NULL;
    recorder->tree.live.solver = NULL;
  }
  if (own) {
    for (sunTimerNodeRecord* node = sunTimerTop(&own->tree); node; node = sunTimerParent(node)) {
      node->live.start = first_thread_start;
      node->base_total = 0; /* it may hold a part of the visit that has just been dropped */
      node->visit.traced = 0;
      if (node->key.kind != SUNTIMER_NODE_ROOT) node->origin = SUNTIMER_BEGAN_IN_PARENT;
      sunTimerNodeSetUnusual(node);
    }
    own->upkeep_due = first_thread_start;
    own->clock = sunTimerClockHandle();
  }
  sunTimerRecordersReset();
}

void sunTimerRecorderThreadEnds(void* data) {
  sunTimerRecorder* recorder = data;
  sunTimerTree* tree = &recorder->tree;
  sunTimerRecorderCatchUp(recorder);
  sunTimerJumpsLeaveAll(&recorder->frames);
  const sunTimerTicks now = sunTimerNow(tree);
  while (tree->live.top) {
    sunTimerNodeRecord* top = sunTimerTop(tree);
    if (top->key.kind == SUNTIMER_NODE_USER)
      sunTimerWarnAbout(SUNTIMER_WARN_UNSTOPPED, top->key.id);
    sunTimerTreeClose(tree, top, now);
  }
  memset(tree->unopened_starts, 0, sizeof tree->unopened_starts);
  memset(tree->live.last, 0, sizeof tree->live.last);
  sunTimerThreadRecorder = NULL;
  is_first_thread = 0;
  sunTimerLock(SUNTIMER_LOCK_STATE);
  recorder->taken = 0;
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
}

void sunTimerRecordersEnd(void) {
  sunTimerRecorder* own = sunTimerThreadRecorder;
  if (!own) return;
  sunTimerJumpsCheckStack(&own->frames, SUNTIMER_STACK());
  sunTimerStepsPublish(&own->tree, own->frames.top);
}
