/* A thread's call tree: its nodes, and how visits begin, end, overlap and are abandoned. */
#include "environment.h"
#include "names.h"
#include "recorder.h"
#include "trace.h"
#include "warnings.h"

void sunTimerNodeForget(sunTimerLiveNode* node) {
  SUNTIMER_POKE(node->min, UINT64_MAX);
  SUNTIMER_POKE(node->max, 0);
}

static sunTimerLiveNode* addChild(sunTimerRecorder* recorder, int key, int id,
                                  struct sunTimerLog* log) {
  sunTimerLiveNode* parent = recorder->live.top;
  const int deep = parent->depth >= SUNTIMER_MAX_DEPTH;
  const int many = recorder->node_count >= SUNTIMER_MAX_NODES;
  sunTimerLiveNode* node = deep || many ? NULL : sunTimerAllocate(sizeof *node);
  if (!node) {
    sunTimerWarn(deep   ? SUNTIMER_WARN_DEPTH
                 : many ? SUNTIMER_WARN_NODES
                        : SUNTIMER_WARN_MEMORY,
                 0, 0, 1);
    return NULL;
  }
  node->parent = parent;
  node->mark = SUNTIMER_BY_PROBE;
  node->key = key;
  node->user_key = key == id ? id : SUNTIMER_BY_PROBE;
  node->id = id;
  node->log = log;
  node->depth = parent->depth + 1;
  node->index = recorder->node_count++;
  node->salt = (unsigned)node->index * 2654435761U >> 16;
  node->outermost = 1;
  for (const sunTimerLiveNode* above = parent; above; above = above->parent) {
    if (above->id == id) node->outermost = 0;
  }
  sunTimerNodeForget(node);
  node->sibling = parent->first_child;
  parent->first_child = node;
  SUNTIMER_STORE(recorder->newest->next, node);
  recorder->newest = node;
  return node;
}

sunTimerLiveNode* sunTimerTreeChild(sunTimerRecorder* recorder, int key, struct sunTimerLog* log) {
  const int id = key & ~(SUNTIMER_KEY_ENTRY | SUNTIMER_KEY_PROBE_ONLY);
  sunTimerLiveNode** bucket = sunTimerBucket(recorder, id);
  sunTimerLiveNode** link = bucket;
  while (*link &&
         ((*link)->parent != recorder->live.top || (*link)->key != key || (*link)->log != log)) {
    link = &(*link)->chain;
  }
  sunTimerLiveNode* node = *link ? *link : addChild(recorder, key, id, log);
  if (node && node != *bucket) {
    /* To the front, which is the one place where SUNTimer_Start looks before it comes here. */
    *link = node->chain;
    node->chain = *bucket;
    *bucket = node;
  }
  return node;
}

void sunTimerTreeOpen(sunTimerRecorder* recorder, sunTimerLiveNode* node, long long mark,
                      sunTimerTicks now) {
  node->mark = mark;
  sunTimerCopyRecords();
  node->traced =
      sunTimerSettings.trace && sunTimerTraceWants(&recorder->trace, recorder->thread, node->id);
  sunTimerLivePush(&recorder->live, node, now);
}

/* Closes the top node, and returns the ticks of its whole visit so far. A visit that has moved is
 * counted, and has its extremes, where it began. */
static sunTimerTicks pop(sunTimerRecorder* recorder, sunTimerTicks now) {
  sunTimerLiveNode* node = recorder->live.top;
  const sunTimerTicks ticks = sunTimerSince(node->start, now);
  const sunTimerTicks whole = node->carried + ticks;
  const sunTimerTicks kept = sunTimerKept(recorder, node->start, now);
  if (!node->continued && kept < node->min) SUNTIMER_POKE(node->min, kept);
  if (!node->continued && kept > node->max) SUNTIMER_POKE(node->max, kept);
  sunTimerLivePop(&recorder->live, node, ticks, !node->continued);
  if (node->traced) sunTimerTraceAdd(recorder->trace, node->id, node->start, ticks);
  SUNTIMER_STORE(node->continued, 0);
  node->mark = SUNTIMER_BY_PROBE;
  node->carried = 0;
  node->origin = NULL;
  node->ghosts = 0;
  return whole;
}

static sunTimerFrame* frameOf(const sunTimerRecorder* recorder, const sunTimerLiveNode* node) {
  sunTimerFrame* frame = recorder->frame;
  while (frame && frame->node != node) frame = frame->outer;
  return frame;
}

/* An open visit on its way to another node. */
typedef struct {
  sunTimerLiveNode *from, *origin;
  sunTimerFrame* frame;
  long long mark;
  sunTimerTicks carried;
  int ghosts;
} Move;

static void resume(sunTimerRecorder* recorder, const Move* move, sunTimerTicks now) {
  const sunTimerLiveNode* from = move->from;
  const int nested = recorder->live.top->id == from->id && sunTimerIsBuiltinId(from->id);
  const int key = from->key & SUNTIMER_KEY_ENTRY
                      ? from->key
                      : from->id | (nested ? SUNTIMER_KEY_PROBE_ONLY : 0);
  sunTimerLiveNode* node = sunTimerTreeChild(recorder, key, from->log);
  if (move->frame) move->frame->node = node;
  if (!node) {
    if (move->mark != SUNTIMER_BY_PROBE) recorder->ghosts[from->id] += 1 + move->ghosts;
    return;
  }
  node->origin = move->origin;
  node->carried = move->carried;
  node->ghosts = move->ghosts;
  node->ghost_visit = node->calls;
  node->ghost_start = from->ghost_start;
  node->traced = from->traced;
  node->mark = move->mark | SUNTIMER_MARK_DETOUR;
  SUNTIMER_STORE(node->continued, 1);
  sunTimerLivePush(&recorder->live, node, now);
}

static void abandonTop(sunTimerRecorder* recorder, sunTimerTicks now) {
  const sunTimerLiveNode* top = recorder->live.top;
  sunTimerWarn(top->mark == SUNTIMER_BY_PROBE ? SUNTIMER_WARN_ABANDONED : SUNTIMER_WARN_UNSTOPPED,
               top->id, 0, 1);
  const sunTimerFrame* frame = frameOf(recorder, top);
  pop(recorder, now);
  while (frame && frame->serial) sunTimerFrameEnd(recorder, now);
}

static SUNTIMER_NOINLINE sunTimerTicks closeBelowTop(sunTimerRecorder* recorder,
                                                     sunTimerLiveNode* node, sunTimerTicks now,
                                                     int abandon) {
  Move moves[SUNTIMER_MAX_DEPTH];
  int count = 0;
  sunTimerTicks whole = 0;
  while (recorder->live.top != node) {
    sunTimerLiveNode* top = recorder->live.top;
    if (node->mark == SUNTIMER_BY_PROBE && top->mark == SUNTIMER_BY_PROBE) {
      abandonTop(recorder, now);
      continue;
    }
    Move* move = &moves[count++];
    *move = (Move){top,
                   top->origin ? top->origin : top,
                   frameOf(recorder, top),
                   top->mark,
                   0,
                   sunTimerGhosts(top)};
    move->carried = pop(recorder, now);
  }
  if (abandon) {
    abandonTop(recorder, now);
  } else {
    whole = pop(recorder, now);
  }
  while (count > 0) resume(recorder, &moves[--count], now);
  return whole;
}

sunTimerTicks sunTimerTreeClose(sunTimerRecorder* recorder, sunTimerLiveNode* node,
                                sunTimerTicks now) {
  return recorder->live.last[node->id] = recorder->live.top == node
                                             ? pop(recorder, now)
                                             : closeBelowTop(recorder, node, now, 0);
}

static sunTimerTicks later(sunTimerTicks a, sunTimerTicks b) { return sunTimerIsDue(a, b) ? a : b; }

void sunTimerTreeAbandon(sunTimerRecorder* recorder, sunTimerLiveNode* node) {
  const sunTimerLiveNode* top = recorder->live.top;
  const sunTimerTicks now = sunTimerNow(recorder);
  /* A baseline holds the open visits up to its reset, so they cannot end before that. */
  sunTimerTicks end = later(top->start, SUNTIMER_PEEK(recorder->reset_at));
  for (const sunTimerLiveNode* child = top->first_child; child; child = child->sibling) {
    if (sunTimerIsDue(child->start, top->start))
      end = later(end, child->start + recorder->live.last[child->id]);
  }
  closeBelowTop(recorder, node, sunTimerIsDue(now, end) ? end : now, 1);
}

void sunTimerTreeFinish(sunTimerRecorder* recorder) {
  sunTimerEntriesCheck(recorder, (const void*)(UINTPTR_MAX - 1)); /* from above any frame */
  const sunTimerTicks now = sunTimerNow(recorder);
  while (recorder->live.top != &recorder->root) abandonTop(recorder, now);
  pop(recorder, now);
}
