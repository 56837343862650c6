/* The timers that the user registers, starts and stops. */
#include "../notes/names.h"
#include "../notes/warnings.h"
#include "../process/process.h"
#include "../record/calling_thread.h"
#include "../record/jumps.h"
#include "../status.h"
#include "start.h"

enum { MAX_UNOPENED = INT32_MAX / 2 };

int SUNTimer_Register(const char* name) {
  if (!name || !*name) return SUNTIMER_ERR_ARGUMENT;
  const int id = sunTimerUserId(name);
  if (id == SUNTIMER_ERR_LIMIT) sunTimerWarn(SUNTIMER_WARN_NAMES);
  return id;
}

/* The open visit that a stop of this timer is for: the user's latest, or one that a start repeats.
 */
static sunTimerNodeRecord* latestVisit(const sunTimerTree* tree, int id) {
  for (sunTimerNodeRecord* node = sunTimerTop(tree); node; node = sunTimerParent(node)) {
    if (node->key.id == id && (node->key.kind == SUNTIMER_NODE_USER || node->visit.unopened_starts))
      return node;
  }
  return NULL;
}

/* Remembers a start that opens no node, so that its stop closes none. `node` may be NULL. */
static void addUnopenedStart(sunTimerTree* tree, sunTimerNodeRecord* node, int id) {
  int* count = node ? &node->visit.unopened_starts : &tree->unopened_starts[id];
  if (*count < MAX_UNOPENED) ++*count;
  if (!node) return;
  node->visit.unopened_since = sunTimerNow(tree);
  sunTimerNodeSetUnusual(node);
}

/* The recorder for a start or stop, or NULL where there is nothing to do. */
static sunTimerRecorder* prepare(int id, const void* stack) {
  if (!sunTimerIsId(id)) {
    sunTimerWarnAbout(SUNTIMER_WARN_BAD_ID, id);
    return NULL;
  }
  sunTimerBegin();
  sunTimerRecorder* recorder = sunTimerAttach();
  if (recorder) sunTimerJumpsCheckStack(&recorder->frames, stack);
  return recorder;
}

static SUNTIMER_NOINLINE void startSlowly(int id, const void* stack) {
  sunTimerRecorder* recorder = prepare(id, stack);
  if (!recorder) return;
  sunTimerTree* tree = &recorder->tree;
  if (sunTimerTop(tree)->key.id == id && sunTimerBuiltinOf(id) >= 0) {
    addUnopenedStart(tree, sunTimerTop(tree), id);
    return;
  }
  const sunTimerKey key = {.kind = SUNTIMER_NODE_USER, .id = id};
  sunTimerNodeRecord* node = sunTimerIsEnabled() ? sunTimerTreeChild(tree, key) : NULL;
  if (node) {
    sunTimerTreeOpen(tree, node, sunTimerNow(tree));
  } else {
    addUnopenedStart(tree, latestVisit(tree, id), id);
  }
}

static SUNTIMER_NOINLINE double finish(sunTimerRecorder* recorder, sunTimerNodeRecord* node,
                                       sunTimerTicks now) {
  sunTimerTicks ticks = sunTimerSince(node->visit.unopened_since, now);
  if (node->visit.unopened_starts) {
    node->visit.unopened_starts--;
  } else {
    ticks = sunTimerTreeClose(&recorder->tree, node, now);
  }
  sunTimerUpkeep(recorder, now);
  return (double)ticks * recorder->rate;
}

static SUNTIMER_NOINLINE double stopSlowly(int id, const void* stack) {
  sunTimerRecorder* recorder = prepare(id, stack);
  if (!recorder) return 0;
  sunTimerTree* tree = &recorder->tree;
  sunTimerNodeRecord* node = latestVisit(tree, id);
  if (node) return finish(recorder, node, sunTimerNow(tree));
  if (tree->unopened_starts[id]) {
    tree->unopened_starts[id]--;
  } else {
    sunTimerWarnAbout(SUNTIMER_WARN_NO_START, id);
  }
  return 0;
}

/* Returns whether it could. */
static inline int startInline(sunTimerRecorder* recorder, int id, const void* stack) {
  sunTimerTree* tree = &recorder->tree;
  sunTimerNodeRecord* node = *sunTimerBucket(tree, sunTimerTop(tree), id);
  const int is_usual = node && node->live.parent == tree->live.top &&
                       node->inline_start == (unsigned)id && SUNTIMER_PEEK(tree->live.may_open) &&
                       !sunTimerJumpsMayShow(&recorder->frames, stack);
  if (SUNTIMER_LIKELY(is_usual)) sunTimerLivePush(&tree->live, &node->live, sunTimerCounter());
  return is_usual;
}

static inline double stopTop(sunTimerRecorder* recorder) {
  sunTimerLive* live = &recorder->tree.live;
  sunTimerNodeRecord* node = sunTimerTop(&recorder->tree);
  const sunTimerTicks now = sunTimerCounter();
  const sunTimerTicks ticks = now - node->live.start;
  if (!SUNTIMER_LIKELY(sunTimerLiveIsUsual(&node->live, ticks) &&
                       !sunTimerIsDue(now, recorder->upkeep_due))) {
    return finish(recorder, node, now);
  }
  sunTimerLivePop(live, &node->live, ticks, 1);
  live->last[node->key.id] = ticks;
  return (double)(int64_t)ticks * recorder->rate;
}

void SUNTimer_Start(int id) {
  sunTimerRecorder* recorder = sunTimerThreadRecorder;
  if (!SUNTIMER_LIKELY(recorder && startInline(recorder, id, SUNTIMER_STACK())))
    startSlowly(id, SUNTIMER_STACK());
}

double SUNTimer_Stop(int id) {
  sunTimerRecorder* recorder = sunTimerThreadRecorder;
  const int is_usual = recorder && sunTimerTop(&recorder->tree)->inline_stop == (unsigned)id;
  return SUNTIMER_LIKELY(is_usual) ? stopTop(recorder) : stopSlowly(id, SUNTIMER_STACK());
}
