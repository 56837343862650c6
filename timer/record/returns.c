/* The probe at the return of a solver's entry point. */
#include "../probe.h"
#include "calling_thread.h"
#include "failures.h"
#include "jumps.h"
#include "steps.h"

static SUNTIMER_NOINLINE void recordFailure(const sunTimerFrame* frame, int flag) {
  const sunTimerPackage* package = frame->site->package;
  const int resumable = flag == package->resumable;
  if (frame->kind == SUNTIMER_ENTRY_QUERY || (frame->kind == SUNTIMER_ENTRY_OUTER && resumable))
    return;
  sunTimerFailedCall call = {.entry = SUNTIMER_LOAD(frame->site->id),
                             .log = frame->log,
                             .flag = flag,
                             .solver = frame->handle,
                             .t = NAN,
                             .h = NAN};
  if (package->locate) package->locate(frame->mem, &call.t, &call.h);
  struct sunTimerFailureCount* count = sunTimerFailureAdd(&call);
  if (!count || !resumable || frame->kind != SUNTIMER_ENTRY_STEPS) return;
  frame->handle->next_call = SUNTIMER_NEXT_RESUMES;
  frame->handle->failure = count;
}

static inline void closeFrame(sunTimerRecorder* recorder, sunTimerFrame* frame, int result) {
  sunTimerTree* tree = &recorder->tree;
  const sunTimerTicks now = sunTimerNow(tree);
  sunTimerNodeRecord* node = sunTimerFramesTopNode(&recorder->frames);
  if (node && SUNTIMER_UNLIKELY(node != sunTimerTop(tree))) sunTimerJumpsAbandonProbes(tree, node);
  sunTimerStepsEndFrequent(frame, now);
  if (node) sunTimerTreeCloseFrequent(tree, node, now);
  sunTimerFramesPop(&recorder->frames);

  sunTimerFrameCountLast(frame);
  if (frame->kind == SUNTIMER_ENTRY_STEPS) {
    /* One by one, since a wide load would have to wait for the store of `h` just before. */
    frame->handle->recovery.h = frame->recovery.h;
    frame->handle->recovery.h_to_regain = frame->recovery.h_to_regain;
    frame->handle->recovery.steps_left = frame->recovery.steps_left;
    frame->handle->epoch = tree->epoch;
  }
  if (result < 0) recordFailure(frame, result);
  const sunTimerHandle* solver = frame->handle;
  sunTimerFramesRelease(&recorder->frames, frame);
  if (frame->kind == SUNTIMER_ENTRY_STEPS && frame->counted && frame->counted->is_unchanged)
    recorder->frames.last_solver = solver;
  if (SUNTIMER_UNLIKELY(!tree->inline_visits)) sunTimerUpkeep(recorder, now);
}

int SUNTimer_ProbeLeave(const sunTimerEntry* entry, int result) {
  sunTimerFrame* frame = entry->frame;
  sunTimerRecorder* recorder = frame ? sunTimerAttach() : NULL;
  if (SUNTIMER_LIKELY(recorder && frame->tree == &recorder->tree &&
                      frame->serial == entry->serial)) {
    if (SUNTIMER_UNLIKELY(frame != recorder->frames.top))
      sunTimerJumpsReturnTo(&recorder->frames, frame);
    if (SUNTIMER_LIKELY(frame == recorder->frames.top)) closeFrame(recorder, frame, result);
  }
  entry->handle->state = entry->outer_state;
  entry->handle->live = entry->outer_live;
  entry->handle->frame = entry->outer_frame;
  return result;
}
