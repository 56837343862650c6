/* The probes inside an entry point, where the inline code of api/fast_path.h cannot serve. */
#include "probes.h"
#include "calling_thread.h"
#include "jumps.h"
#include "steps.h"

/* The solver's own code is running. Returns its frame, which is then the innermost; or NULL. */
static sunTimerFrame* returnTo(sunTimerRecorder* recorder, const sunTimerHandle* handle) {
  sunTimerFrame* frame = recorder ? sunTimerFramesOf(&recorder->frames, handle) : NULL;
  if (!frame) return NULL;
  if (frame != recorder->frames.top) sunTimerJumpsReturnTo(&recorder->frames, frame);
  return frame == recorder->frames.top ? frame : NULL;
}

/* The same for a solver that takes steps. */
static inline sunTimerFrame* steppingFrame(const sunTimerHandle* handle) {
  const int is_ready = sunTimerIsInnermost(handle) && SUNTIMER_PEEK(handle->live->may_open);
  sunTimerFrame* frame =
      SUNTIMER_LIKELY(is_ready) ? handle->frame : returnTo(sunTimerAttach(), handle);
  return frame && frame->kind == SUNTIMER_ENTRY_STEPS ? frame : NULL;
}

void sunTimerRecordOpen(sunTimerHandle* handle, int builtin, const void* stack) {
  const int enabled = sunTimerIsEnabled();
  sunTimerRecorder* recorder = enabled ? sunTimerAttach() : sunTimerAttachIfKnown();
  if (!recorder) return;
  sunTimerTree* tree = &recorder->tree;

  /* A solver that is open further out may be calling in through an inner one's callback. */
  const sunTimerFrame* frame = handle ? sunTimerFramesOf(&recorder->frames, handle) : NULL;
  if (frame && frame->state == SUNTIMER_FRAME_SUSPENDED) returnTo(recorder, handle);
  if (!handle || tree->live.solver != handle) sunTimerJumpsCheckStack(&recorder->frames, stack);

  const sunTimerKey key = {.kind = SUNTIMER_NODE_PROBE, .id = sunTimerBuiltinId(builtin)};
  sunTimerNodeRecord* node = enabled ? sunTimerTreeChild(tree, key) : NULL;
  if (!node) {
    /* Its close must not be taken for that of a probe of the same timer further out. */
    sunTimerNodeRecord* outer = sunTimerTreeFind(tree, key.kind, key.id);
    if (outer) outer->visit.unopened_probes++;
    if (outer) sunTimerNodeSetUnusual(outer);
    return;
  }
  if (node->inline_probe != SUNTIMER_NO_INLINE_CLOSE) {
    sunTimerLiveNode* top = tree->live.top;
    (node->live.timed ? top->timed_children : top->counted_children)[builtin] = &node->live;
  }
  if (handle && tree->live.solver != handle) {
    node->visit.owner = handle;
    sunTimerNodeSetUnusual(node);
  }
  sunTimerTreeOpen(tree, node, sunTimerNow(tree));
}

static void closeProbe(sunTimerTree* tree, sunTimerNodeRecord* node, int builtin,
                       sunTimerTicks now) {
  if (node != sunTimerTop(tree)) sunTimerJumpsAbandonProbes(tree, node);
  const int is_own = tree->live.solver && !node->visit.owner;
  const sunTimerTicks ticks = sunTimerTreeClose(tree, node, now);
  if (is_own) sunTimerLiveSplit(&tree->live, builtin, ticks);
}

int SUNTimer_ProbeCloseAfter(sunTimerLive* live, int builtin, sunTimerTicks ticks, int result) {
  sunTimerTree* tree = (sunTimerTree*)live;
  closeProbe(tree, sunTimerTop(tree), builtin, live->top->start + ticks);
  return result;
}

static void findAndClose(sunTimerHandle* handle, int builtin) {
  sunTimerRecorder* recorder = sunTimerAttachIfKnown();
  if (!recorder) return;
  sunTimerTree* tree = &recorder->tree;
  const int id = sunTimerBuiltinId(builtin);
  sunTimerNodeRecord* node = sunTimerTreeFind(tree, SUNTIMER_NODE_PROBE, id);
  if (handle && !(node && node->visit.owner == handle)) returnTo(recorder, handle);
  sunTimerJumpsCheckStack(&recorder->frames, SUNTIMER_STACK());

  const sunTimerTicks now = sunTimerNow(tree);
  node = sunTimerTreeFind(tree, SUNTIMER_NODE_PROBE, id);
  if (!node) return;
  if (node->visit.unopened_probes) {
    node->visit.unopened_probes--;
    return;
  }
  /* A probe whose own frame is gone opened no node in another's. */
  if (handle && tree->live.solver != handle && node->visit.owner != handle) return;
  closeProbe(tree, node, builtin, now);
  if (!tree->inline_visits && sunTimerIsDue(now, recorder->upkeep_due)) {
    if (handle && tree->live.solver == handle) sunTimerFrameCount(recorder->frames.top);
    sunTimerUpkeep(recorder, now);
  }
}

int SUNTimer_ProbeClose(sunTimerHandle* handle, int builtin, int result) {
  findAndClose(handle, builtin);
  return result;
}

SUNTIMER_HOT void SUNTimer_ProbeAttempt(sunTimerHandle* handle) {
  sunTimerFrame* frame = steppingFrame(handle);
  if (frame) sunTimerStepsAttempt(frame);
}

SUNTIMER_HOT void SUNTimer_ProbeReject(sunTimerHandle* handle, sunTimerCause cause) {
  sunTimerFrame* frame = steppingFrame(handle);
  if (frame) sunTimerStepsReject(frame, cause);
}

SUNTIMER_HOT void SUNTimer_ProbeBlame(sunTimerHandle* handle, long long index) {
  const sunTimerFrame* frame = steppingFrame(handle);
  if (frame) sunTimerLogBlame(frame->log, index);
}

static void countBeforeZeroing(sunTimerFrame* frame) {
  for (; frame; frame = sunTimerFrameSameSolver(frame)) sunTimerFrameCount(frame);
}

/* Takes note of the counters anew. */
static void noteZeroed(sunTimerFrame* frame) {
  for (; frame; frame = sunTimerFrameSameSolver(frame)) {
    frame->counters_known = 0;
    sunTimerFrameCount(frame);
  }
}

void SUNTimer_ProbeEvent(sunTimerHandle* handle, sunTimerEvent event) {
  if (event == SUNTIMER_EVENT_RESTART) handle->next_call = SUNTIMER_NEXT_RESTARTS;
  sunTimerRecorder* recorder = handle->state == SUNTIMER_INSIDE_RECORDED ? sunTimerAttach() : NULL;
  if (!recorder) return;
  sunTimerFrames* frames = &recorder->frames;
  switch (event) {
  case SUNTIMER_EVENT_RUNNING: returnTo(recorder, handle); break;
  case SUNTIMER_EVENT_ZEROING: countBeforeZeroing(sunTimerFramesOf(frames, handle)); break;
  case SUNTIMER_EVENT_ZEROED: noteZeroed(sunTimerFramesOf(frames, handle)); break;
  case SUNTIMER_EVENT_RESTART: sunTimerJumpsCheckRestart(frames, handle); break;
  case SUNTIMER_EVENT_FREE: sunTimerJumpsCheckFree(frames, handle); break;
  }
}
