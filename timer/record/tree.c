/* A thread's call tree. */
#include "tree.h"

#include "../notes/allocate.h"
#include "../notes/warnings.h"
#include "../profile/profile.h"

static void forgetNode(sunTimerNodeRecord* node) {
  SUNTIMER_POKE(node->live.min, UINT64_MAX);
  SUNTIMER_POKE(node->live.max, 0);
  for (int i = 0; i < SUNTIMER_MISHAP_COUNT; i++) SUNTIMER_POKE(node->mishaps[i], 0);
}

void sunTimerTreeForget(sunTimerTree* tree) {
  for (sunTimerNodeRecord* node = &tree->root; node; node = node->newer) forgetNode(node);
}

static void setUsual(sunTimerNodeRecord* node) {
  node->live.inline_close = node->inline_probe;
  node->inline_stop = node->inline_start;
}

void sunTimerTreeStart(sunTimerTree* tree) {
  sunTimerNodeRecord* root = &tree->root;
  root->key = (sunTimerKey){.kind = SUNTIMER_NODE_ROOT, .id = SUNTIMER_NO_ID};
  root->live.timed = 1;
  root->inline_probe = SUNTIMER_NO_INLINE_CLOSE;
  root->inline_start = -1;
  root->shown = root;
  setUsual(root);
  forgetNode(root);
  tree->newest = root;
  tree->node_count = 1;
}

/* Decides whether a new node's visits are timed, and whether they may bypass this file. */
static void chooseTiming(const sunTimerTree* tree, sunTimerNodeRecord* node) {
  const sunTimerNodeRecord* parent = sunTimerParent(node);
  const int builtin = sunTimerBuiltinOf(node->key.id);
  const int by_probe = node->key.kind == SUNTIMER_NODE_PROBE;
  const int repeats_parent = builtin >= 0 && parent->key.id == node->key.id;
  if (by_probe && sunTimerIsSampled(builtin)) node->steps = parent->steps;
  node->live.timed = !node->steps || node->steps->key.kind == SUNTIMER_NODE_TIMED_STEPS;
  if (sunTimerIsHidden(node)) node->steps = node;
  node->inline_probe = by_probe && (tree->inline_visits || !node->live.timed)
                           ? sunTimerCloser(builtin, node->live.timed)
                           : SUNTIMER_NO_INLINE_CLOSE;
  node->inline_start =
      node->key.kind == SUNTIMER_NODE_USER && tree->inline_visits && !repeats_parent ? node->key.id
                                                                                     : -1;
  setUsual(node);
}

static sunTimerNodeRecord* allocateNode(const sunTimerTree* tree, int shown_depth) {
  const int deep = shown_depth > SUNTIMER_MAX_DEPTH;
  const int many = tree->node_count >= SUNTIMER_MAX_NODES;
  sunTimerNodeRecord* node = deep || many ? NULL : sunTimerAllocate(sizeof *node);
  if (!node)
    sunTimerWarn(deep ? SUNTIMER_WARN_DEPTH : many ? SUNTIMER_WARN_NODES : SUNTIMER_WARN_MEMORY);
  return node;
}

/* `shown` is NULL for a node that stands for itself. */
static sunTimerNodeRecord* addChild(sunTimerTree* tree, sunTimerNodeRecord* parent, sunTimerKey key,
                                    sunTimerNodeRecord* shown) {
  sunTimerNodeRecord* node = allocateNode(tree, shown ? shown->depth : parent->depth + 1);
  if (!node) return NULL;
  node->live.parent = &parent->live;
  node->key = key;
  node->depth = parent->depth + 1;
  node->shown = shown ? shown : node;
  node->salt = (unsigned)tree->node_count * 2654435761U >> 16;
  node->outermost = 1;
  for (const sunTimerNodeRecord* above = parent; above; above = sunTimerParent(above)) {
    if (above->key.id == key.id) node->outermost = 0;
  }
  chooseTiming(tree, node);
  forgetNode(node);

  node->sibling = parent->first_child;
  parent->first_child = node;
  node->older = tree->newest;
  SUNTIMER_STORE(node->older->newer, node);
  SUNTIMER_STORE(tree->newest, node);
  tree->node_count++;
  return node;
}

static sunTimerNodeRecord* childOf(sunTimerTree* tree, sunTimerNodeRecord* parent, sunTimerKey key);

/* A profile has one node for a path, whether the user or a probe opens it and whichever steps it is
 * in. That node is made first. */
static sunTimerNodeRecord* addShownAndChild(sunTimerTree* tree, sunTimerNodeRecord* parent,
                                            sunTimerKey key) {
  if (key.id == SUNTIMER_NO_ID) return addChild(tree, parent, key, parent->shown);
  sunTimerKey shown_key = key;
  if (sunTimerBuiltinOf(key.id) >= 0) shown_key.kind = SUNTIMER_NODE_PROBE;
  if (parent->shown == parent && shown_key.kind == key.kind)
    return addChild(tree, parent, key, NULL);
  sunTimerNodeRecord* shown = childOf(tree, parent->shown, shown_key);
  return shown ? addChild(tree, parent, key, shown) : NULL;
}

static int isChild(const sunTimerNodeRecord* node, const sunTimerNodeRecord* parent,
                   sunTimerKey key) {
  return sunTimerParent(node) == parent && node->key.kind == key.kind && node->key.id == key.id &&
         node->key.log == key.log;
}

static sunTimerNodeRecord* childOf(sunTimerTree* tree, sunTimerNodeRecord* parent,
                                   sunTimerKey key) {
  sunTimerNodeRecord** bucket = sunTimerBucket(tree, parent, key.id);
  sunTimerNodeRecord** link = bucket;
  while (*link && !isChild(*link, parent, key)) link = &(*link)->chain;
  sunTimerNodeRecord* node = *link;
  if (node) {
    *link = node->chain;
  } else {
    node = addShownAndChild(tree, parent, key);
    if (!node) return NULL;
  }
  node->chain = *bucket;
  *bucket = node;
  return node;
}

sunTimerNodeRecord* sunTimerTreeChild(sunTimerTree* tree, sunTimerKey key) {
  return childOf(tree, sunTimerTop(tree), key);
}

void sunTimerTreeTrace(sunTimerTree* tree, sunTimerNodeRecord* node) {
  if (node->live.timed)
    node->visit.traced = tree->listener->wants_visit(&tree->trace, tree->thread, node->key.id);
}

/* Closes the top node, and returns the ticks of its whole visit so far. A visit that has moved is
 * counted, and has its extremes, where it began. */
static sunTimerTicks closeTop(sunTimerTree* tree, sunTimerTicks now) {
  sunTimerNodeRecord* node = sunTimerTop(tree);
  sunTimerLiveNode* live = &node->live;
  const sunTimerTicks ticks = live->timed ? sunTimerSince(live->start, now) : 0;
  const int is_call = node->origin == SUNTIMER_BEGAN_HERE;
  const sunTimerTicks whole = node->visit.earlier + ticks;
  if (live->timed && is_call) {
    const sunTimerTicks kept = sunTimerKept(tree, live->start, now);
    if (kept < live->min) SUNTIMER_POKE(live->min, kept);
    if (kept > live->max) SUNTIMER_POKE(live->max, kept);
  }
  sunTimerLivePop(&tree->live, live, ticks, is_call);
  if (node->visit.traced && (ticks || is_call))
    tree->listener->add_visit(tree->trace, node->key.id, live->start, ticks);
  SUNTIMER_STORE(node->origin, SUNTIMER_BEGAN_HERE);
  node->visit = (sunTimerVisit){0};
  setUsual(node);
  return whole;
}

void sunTimerTreeContinue(sunTimerTree* tree, const sunTimerNodeRecord* from,
                          const sunTimerVisit* visit, sunTimerTicks now) {
  sunTimerNodeRecord* node = sunTimerTreeChild(tree, from->key);
  if (!node) {
    if (from->key.kind == SUNTIMER_NODE_USER)
      tree->unopened_starts[from->key.id] += 1 + visit->unopened_starts;
    return;
  }
  node->visit = *visit;
  sunTimerNodeSetUnusual(node);
  SUNTIMER_STORE(node->origin, SUNTIMER_BEGAN_EARLIER);
  sunTimerLivePush(&tree->live, &node->live, now);
}

static SUNTIMER_NOINLINE sunTimerTicks closeBelowTop(sunTimerTree* tree, sunTimerNodeRecord* node,
                                                     sunTimerTicks now) {
  sunTimerNodeRecord* moving = NULL; /* the outermost first */
  while (sunTimerTop(tree) != node) {
    sunTimerNodeRecord* top = sunTimerTop(tree);
    top->moving = top->visit;
    top->moving.earlier = closeTop(tree, now);
    top->next_moving = moving;
    moving = top;
  }
  const sunTimerTicks whole = closeTop(tree, now);
  for (; moving; moving = moving->next_moving)
    sunTimerTreeContinue(tree, moving, &moving->moving, now);
  return whole;
}

sunTimerTicks sunTimerTreeClose(sunTimerTree* tree, sunTimerNodeRecord* node, sunTimerTicks now) {
  const sunTimerTicks ticks =
      sunTimerTop(tree) == node ? closeTop(tree, now) : closeBelowTop(tree, node, now);
  if (node->key.id != SUNTIMER_NO_ID && node->live.timed) tree->live.last[node->key.id] = ticks;
  return ticks;
}

void sunTimerTreeTraceOpenVisits(const sunTimerTree* tree) {
  const sunTimerTicks now = sunTimerNow(tree);
  for (const sunTimerNodeRecord* node = sunTimerTop(tree); node; node = sunTimerParent(node)) {
    const sunTimerTicks start = node->live.start;
    if (node->visit.traced)
      tree->listener->add_visit(tree->trace, node->key.id, start, sunTimerSince(start, now));
  }
}

sunTimerNodeRecord* sunTimerTreeFind(const sunTimerTree* tree, sunTimerNodeKind kind, int id) {
  for (sunTimerNodeRecord* node = sunTimerTop(tree); node; node = sunTimerParent(node)) {
    if (node->key.kind == kind && node->key.id == id) return node;
    if (node->key.kind == SUNTIMER_NODE_ENTRY) break;
  }
  return NULL;
}
