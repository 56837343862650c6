/* The probe at the return of a solver's entry point. */
#include "../notes/failures.h"
#include "calling_thread.h"
#include "jumps.h"
#include "probes.h"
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
  package->locate(frame->mem, &call.t, &call.h);
  struct sunTimerFailureCount* count = sunTimerFailureAdd(&call);
  if (!count || !resumable || frame->kind != SUNTIMER_ENTRY_STEPS) return;
  frame->handle->next_call = SUNTIMER_NEXT_RESUMES;
  frame->handle->failure = count;
}

static inline void keepRecovery(const sunTimerFrame* frame) {
  frame->handle->recovery = frame->recovery;
  frame->handle->epoch = frame->tree->epoch;
}

/* Whether the next call may take up the frame of this one, which has ended. */
static inline int mayBeRepeated(const sunTimerRecorder* recorder, const sunTimerFrame* frame) {
  return frame->kind == SUNTIMER_ENTRY_STEPS && frame->counted && !recorder->frames.top &&
         recorder->tree.inline_visits && !recorder->tree.traced;
}

static inline void closeFrame(sunTimerRecorder* recorder, sunTimerFrame* frame, int result) {
  sunTimerTree* tree = &recorder->tree;
  const sunTimerTicks now = sunTimerNow(tree);
  sunTimerNodeRecord* node = sunTimerFramesTopNode(&recorder->frames);
  if (node && SUNTIMER_UNLIKELY(node != sunTimerTop(tree))) sunTimerJumpsAbandonProbes(tree, node);
  sunTimerStepsEnd(frame, now);
  if (node) sunTimerTreeCloseFrequent(tree, node, now);
  sunTimerFramesPop(&recorder->frames);

  sunTimerFrameCount(frame);
  if (frame->kind == SUNTIMER_ENTRY_STEPS) keepRecovery(frame);
  if (result < 0) recordFailure(frame, result);
  sunTimerHandle* solver = frame->handle;
  sunTimerFramesRelease(&recorder->frames, frame);
  if (mayBeRepeated(recorder, frame)) recorder->frames.last_solver = solver;
  if (SUNTIMER_UNLIKELY(!tree->inline_visits)) sunTimerUpkeep(recorder, now);
}

static SUNTIMER_NOINLINE int leaveAnyCall(const sunTimerEntry* entry, int result) {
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

/* Whether no visit is open inside the frame's own, but for that of its sampled steps. */
static inline int hasNoOpenVisit(const sunTimerFrame* frame) {
  const sunTimerNodeRecord* top = sunTimerTop(frame->tree);
  if (SUNTIMER_LIKELY(top->visit.owner == frame)) return 1;
  return sunTimerIsSampling(frame) && top->key.kind == sunTimerSamplingKind(frame) &&
         sunTimerParent(top)->visit.owner == frame;
}

/* What leaveAnyCall comes to for a call that repeats the last, and has met no other entry point. */
static inline void leaveRepeat(sunTimerRecorder* recorder, sunTimerFrame* frame) {
  sunTimerTree* tree = &recorder->tree;
  sunTimerHandle* handle = frame->handle;
  const sunTimerTicks now = sunTimerCounter();
  sunTimerStepsEndAgain(frame, now);
  sunTimerTreeCloseFrequent(tree, sunTimerTop(tree), now);
  sunTimerFramesSetTop(&recorder->frames, NULL);
  keepRecovery(frame);
  handle->state = SUNTIMER_OUTSIDE;
  handle->live = NULL;
  handle->frame = NULL;
  sunTimerFramesRelease(&recorder->frames, frame);
  recorder->frames.last_solver = handle;
  sunTimerFrameCount(frame);
}

SUNTIMER_HOT int SUNTimer_ProbeLeave(const sunTimerEntry* entry, int result) {
  sunTimerRecorder* recorder = sunTimerAttachQuickly();
  sunTimerFrame* frame = entry->frame;
  const int repeats = recorder && frame && frame == recorder->frames.top &&
                      entry->serial == recorder->frames.repeating;
  if (SUNTIMER_UNLIKELY(!repeats || result < 0) || !hasNoOpenVisit(frame))
    return leaveAnyCall(entry, result);
  leaveRepeat(recorder, frame);
  return result;
}
