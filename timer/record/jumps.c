/* Entry points that were left without returning.
 *
 * Nobody tells us of a jump. It shows later: the thread runs no deeper in the C stack than the
 * entry point did, an outer solver goes on, or the solver is entered again, restarted or freed. The
 * first two are also what a switch between coroutines looks like. So a frame is first only
 * suspended: its visits end at the last time at which they are known to have run, and its steps are
 * filed. If its own code runs again, it goes on. If its solver is put to other use, it ends for
 * good, and that is also the first moment at which the solver is known to live, so that its
 * counters can be read. */
#include "jumps.h"

#include <string.h>

#include "steps.h"

enum { MAX_SUSPENDED = 1024 }; /* beyond these, the oldest is taken for dead */

static void countMishap(sunTimerNodeRecord* node, sunTimerMishap mishap) {
  SUNTIMER_ADD(node->mishaps[mishap], 1);
}

static void withdrawMishap(sunTimerNodeRecord* node, sunTimerMishap mishap) {
  SUNTIMER_ADD(node->mishaps[mishap], -1);
}

/* The last time at which the top node is known to have run. */
static sunTimerTicks lastSignOfLife(const sunTimerTree* tree) {
  const sunTimerNodeRecord* top = sunTimerTop(tree);
  /* A baseline holds the open visits up to its reset, so they cannot end before that. */
  sunTimerTicks begun = SUNTIMER_PEEK(tree->reset_at);
  for (const sunTimerNodeRecord* node = top; node != &tree->root; node = sunTimerParent(node)) {
    if (node->live.timed) begun = sunTimerLater(begun, node->live.start);
  }
  sunTimerTicks end = tree->live.batch.log ? sunTimerLater(begun, tree->live.batch.attempt) : begun;
  for (const sunTimerNodeRecord* child = top->first_child; child; child = child->sibling) {
    if (child->live.timed && !sunTimerIsHidden(child) && sunTimerIsDue(child->live.start, begun))
      end = sunTimerLater(end, child->live.start + tree->live.last[child->key.id]);
  }
  const sunTimerTicks now = sunTimerNow(tree);
  return sunTimerIsDue(now, end) ? end : now;
}

/* The innermost open probe above an open node, or NULL. */
static sunTimerNodeRecord* probeAbove(const sunTimerTree* tree, const sunTimerNodeRecord* base) {
  for (sunTimerNodeRecord* node = sunTimerTop(tree); node != base; node = sunTimerParent(node)) {
    if (node->key.kind == SUNTIMER_NODE_PROBE) return node;
  }
  return NULL;
}

static void abandonVisit(sunTimerTree* tree, sunTimerNodeRecord* node, sunTimerTicks end) {
  countMishap(node, SUNTIMER_MISHAP_ABANDONED);
  sunTimerTreeClose(tree, node, end);
}

void sunTimerJumpsAbandonProbes(sunTimerTree* tree, const sunTimerNodeRecord* node) {
  for (sunTimerNodeRecord* probe; (probe = probeAbove(tree, node));)
    abandonVisit(tree, probe, lastSignOfLife(tree));
}

static void suspendVisit(sunTimerFrame* frame, sunTimerNodeRecord* node, sunTimerTicks end) {
  sunTimerSuspension* kept = &frame->suspension;
  if (kept->visit_count == SUNTIMER_MAX_SUSPENDED_VISITS) {
    kept->visit_count--;
    memmove(kept->visits, kept->visits + 1, (size_t)kept->visit_count * sizeof *kept->visits);
  }
  kept->visits[kept->visit_count].node = node;
  kept->visits[kept->visit_count].visit = node->visit;
  kept->visit_count++;
  abandonVisit(frame->tree, node, end);
}

static void unlinkSuspended(sunTimerFrames* frames, const sunTimerFrame* frame) {
  sunTimerFrame* older = frame->suspension.older;
  sunTimerFrame* newer = frame->suspension.newer;
  *(older ? &older->suspension.newer : &frames->oldest_suspended) = newer;
  *(newer ? &newer->suspension.older : &frames->newest_suspended) = older;
  frames->suspended_count--;
}

static void linkSuspended(sunTimerFrames* frames, sunTimerFrame* frame) {
  sunTimerFrame* older = frames->newest_suspended;
  frame->suspension.older = older;
  frame->suspension.newer = NULL;
  *(older ? &older->suspension.newer : &frames->oldest_suspended) = frame;
  frames->newest_suspended = frame;
  frames->suspended_count++;
  if (frames->suspended_count <= MAX_SUSPENDED) return;
  sunTimerFrame* oldest = frames->oldest_suspended;
  unlinkSuspended(frames, oldest);
  sunTimerFramesRelease(frames, oldest);
}

static void suspendTop(sunTimerFrames* frames, sunTimerTicks end, unsigned long turn) {
  sunTimerFrame* frame = frames->top;
  sunTimerTree* tree = frames->tree;
  const sunTimerBatch* batch = &tree->live.batch;
  sunTimerNodeRecord* entry = sunTimerFramesTopNode(frames);
  frame->suspension.visit_count = 0;
  frame->suspension.epoch = tree->epoch;
  for (sunTimerNodeRecord* probe; entry && (probe = probeAbove(tree, entry));)
    suspendVisit(frame, probe, end);
  if (frame->kind == SUNTIMER_ENTRY_STEPS) {
    sunTimerFrameCreditSteps(frame, batch->taken);
    frame->steps_counted -= batch->taken; /* if it goes on, it counts its steps from 0 again */
  }
  sunTimerStepsEnd(frame, end);
  if (entry) suspendVisit(frame, entry, end);
  if (entry && frame->counted) countMishap(entry, SUNTIMER_MISHAP_UNCOUNTED);
  sunTimerFramesPop(frames);
  frame->state = SUNTIMER_FRAME_SUSPENDED;
  frame->turn = turn;
  linkSuspended(frames, frame);
}

/* Suspends all frames inside an open one, or with NULL all. They get one turn in common. */
static void suspendInside(sunTimerFrames* frames, const sunTimerFrame* kept) {
  if (frames->top == kept) return;
  const sunTimerTicks end = lastSignOfLife(frames->tree);
  const unsigned long turn = ++frames->clock;
  while (frames->top != kept) suspendTop(frames, end, turn);
}

/* Takes a frame off the list of the suspended. Returns the node that its entry point had, if the
 * mishaps that were counted then still stand; else NULL. */
static sunTimerNodeRecord* wake(sunTimerFrames* frames, sunTimerFrame* frame) {
  const sunTimerSuspension* kept = &frame->suspension;
  unlinkSuspended(frames, frame);
  if (kept->epoch != frames->tree->epoch) {
    frame->counters_known = 0;
    frame->recovery.steps_left = 0;
    return NULL;
  }
  sunTimerNodeRecord* entry = kept->visit_count ? kept->visits[kept->visit_count - 1].node : NULL;
  if (entry && frame->counted) withdrawMishap(entry, SUNTIMER_MISHAP_UNCOUNTED);
  return entry;
}

static void resume(sunTimerFrames* frames, sunTimerFrame* frame, sunTimerTicks now) {
  const sunTimerSuspension* kept = &frame->suspension;
  sunTimerFrame* outer = frame->outer;
  if (outer && outer->state == SUNTIMER_FRAME_SUSPENDED && outer->turn == frame->turn)
    resume(frames, outer, now);

  sunTimerNodeRecord* entry = wake(frames, frame);
  for (int i = 0; entry && i < kept->visit_count; i++)
    withdrawMishap(kept->visits[i].node, SUNTIMER_MISHAP_ABANDONED);
  if (entry && !frame->interrupted) countMishap(entry, SUNTIMER_MISHAP_INTERRUPTED);
  frame->interrupted = entry != NULL;
  if (frame->log) sunTimerLogSettings(frame->log, &frame->setup);

  sunTimerFramesPush(frames, frame);
  int i = kept->visit_count - 1;
  if (i >= 0) sunTimerTreeContinue(frames->tree, kept->visits[i].node, &kept->visits[i].visit, now);
  sunTimerStepsBegin(frame, now);
  for (i--; i >= 0; i--)
    sunTimerTreeContinue(frames->tree, kept->visits[i].node, &kept->visits[i].visit, now);
}

void sunTimerJumpsReturnTo(sunTimerFrames* frames, sunTimerFrame* frame) {
  if (frame->state == SUNTIMER_FRAME_OPEN) {
    suspendInside(frames, frame);
    frame->turn = ++frames->clock;
    return;
  }
  /* A frame that has run since this one was suspended cannot be its caller. */
  const sunTimerFrame* kept = frames->top;
  while (kept && kept->turn > frame->turn) kept = kept->outer;
  const unsigned long serial = frame->serial;
  suspendInside(frames, kept);
  if (frame->serial == serial) resume(frames, frame, sunTimerNow(frames->tree));
}

void sunTimerJumpsCheckStack(sunTimerFrames* frames, const void* stack) {
  const sunTimerFrame* kept = frames->top;
  while (kept && (uintptr_t)stack >= (uintptr_t)kept->stack)
    kept = kept->outer; /* it grows downwards */
  suspendInside(frames, kept);
}

/* Ends a frame for good, while its solver is known to live. */
static void endFrame(sunTimerFrames* frames, sunTimerFrame* frame) {
  if (frame->state == SUNTIMER_FRAME_OPEN) suspendInside(frames, frame->outer);
  wake(frames, frame);
  sunTimerFrameCount(frame);
  if (frame->kind == SUNTIMER_ENTRY_STEPS) frame->handle->recovery = frame->recovery;
  sunTimerFramesRelease(frames, frame);
}

/* Ends a solver's frames. With `keep_outer` it spares those that only call other entry points and
 * may well be doing so, but not one of the site `entering`. */
static void endFramesOf(sunTimerFrames* frames, sunTimerHandle* handle, int keep_outer,
                        const sunTimerSite* entering) {
  sunTimerFrame* frame = sunTimerFramesOf(frames, handle);
  while (frame && !(keep_outer && frame->kind == SUNTIMER_ENTRY_OUTER &&
                    frame->state == SUNTIMER_FRAME_OPEN && frame->site != entering)) {
    sunTimerFrame* outer = sunTimerFrameSameSolver(frame);
    endFrame(frames, frame);
    frame = outer;
  }
  handle->frame = frame;
  if (frame) return;
  handle->live = NULL;
  handle->state = SUNTIMER_OUTSIDE;
}

void sunTimerJumpsCheckEntry(sunTimerFrames* frames, const sunTimerSite* site,
                             sunTimerHandle* handle, const void* stack, const void* caller) {
  const sunTimerFrame* kept = frames->top;
  for (const sunTimerFrame* frame = frames->top; frame; frame = frame->outer) {
    const int inlined = stack == frame->stack && caller == frame->caller && site != frame->site;
    const int again = site == frame->site && handle == frame->handle;
    if (((uintptr_t)stack >= (uintptr_t)frame->stack && !inlined) || again) kept = frame->outer;
  }
  suspendInside(frames, kept);
  if (handle->state == SUNTIMER_INSIDE_RECORDED && site->kind != SUNTIMER_ENTRY_QUERY)
    endFramesOf(frames, handle, 1, site);
}

void sunTimerJumpsCheckRestart(sunTimerFrames* frames, sunTimerHandle* handle) {
  endFramesOf(frames, handle, 1, NULL);
}

void sunTimerJumpsCheckFree(sunTimerFrames* frames, sunTimerHandle* handle) {
  endFramesOf(frames, handle, 0, NULL);
}

void sunTimerJumpsLeaveAll(sunTimerFrames* frames) {
  suspendInside(frames, NULL);
  sunTimerJumpsAbandonProbes(frames->tree, &frames->tree->root);
}
