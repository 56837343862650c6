/* The probes at the start and the return of a solver's entry point. */
#include "../probe.h"
#include "calling_thread.h"
#include "failures.h"
#include "jumps.h"
#include "names.h"
#include "process.h"
#include "steps.h"
#include "warnings.h"

/* The calling thread's recorder, or NULL while recording is off. */
static inline sunTimerRecorder* recordingThread(void) {
  const sunTimerCachedRecorder* cached = sunTimerCached();
  if (SUNTIMER_LIKELY(cached && SUNTIMER_PEEK(cached->recorder->tree.live.may_open)))
    return cached->recorder;
  sunTimerBegin();
  return sunTimerIsEnabled() ? sunTimerAttachSlowly() : NULL;
}

static SUNTIMER_NOINLINE void checkForJumps(sunTimerRecorder* recorder, const sunTimerSite* site,
                                            sunTimerHandle* handle, const void* stack,
                                            const void* caller) {
  if (!recorder && handle->state == SUNTIMER_INSIDE_RECORDED) recorder = sunTimerAttach();
  if (recorder) sunTimerJumpsCheckEntry(&recorder->frames, site, handle, stack, caller);
}

static void givePattern(sunTimerRecorder* recorder, sunTimerLog* log) {
  if (!recorder->pattern.unknowns) return;
  sunTimerLock(SUNTIMER_LOCK_STATE);
  sunTimerPatternAdd(&log->pattern, &recorder->pattern);
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  recorder->pattern.unknowns = 0;
}

void SUNTimer_ProbePattern(const sunTimerPattern* pattern) {
  sunTimerRecorder* recorder = recordingThread();
  if (!recorder) return;
  const sunTimerFrame* frame = recorder->frames.top;
  recorder->pattern = *pattern;
  if (frame && frame->log) givePattern(recorder, frame->log);
  sunTimerTop(&recorder->tree)->entered = NULL; /* so that the next entry point looks for it */
}

static SUNTIMER_NOINLINE sunTimerNodeRecord*
findNodeSlowly(sunTimerRecorder* recorder, sunTimerSite* site, const sunTimerSetup* setup) {
  sunTimerKey key = {.kind = SUNTIMER_NODE_ENTRY, .id = SUNTIMER_LOAD(site->id)};
  if (!key.id) key.id = sunTimerEntryId(site->name);
  if (key.id > 0 && !SUNTIMER_PEEK(site->id)) SUNTIMER_STORE(site->id, key.id);
  if (setup) key.log = sunTimerLogOf(&recorder->logs, site->package, setup);
  if (key.id < 0 || (setup && !key.log)) {
    sunTimerWarn(SUNTIMER_WARN_MEMORY);
    return NULL;
  }
  if (setup) {
    sunTimerLogSettings(key.log, setup);
    givePattern(recorder, key.log);
  }
  sunTimerNodeRecord* node = sunTimerTreeChild(&recorder->tree, key);
  sunTimerTop(&recorder->tree)->entered = node;
  return node;
}

/* Reads the solver's configuration, and returns the node for it and this site; NULL after a
 * warning.
 */
static inline sunTimerNodeRecord* findNode(sunTimerRecorder* recorder, sunTimerSite* site,
                                           void* mem, sunTimerSetup* setup) {
  if (site->kind == SUNTIMER_ENTRY_OUTER) return findNodeSlowly(recorder, site, NULL);
  *setup = (sunTimerSetup){.method = "none",
                           .linear_solver = "none",
                           .preconditioner = "none",
                           .unknowns = -1,
                           .rtol = -1,
                           .atol_min = -1,
                           .atol_max = -1,
                           .krylov_dimension = -1};
  site->package->describe(mem, setup);
  sunTimerNodeRecord* last = sunTimerTop(&recorder->tree)->entered;
  if (SUNTIMER_LIKELY(last && last->key.id == SUNTIMER_LOAD(site->id) && last->key.log &&
                      sunTimerLogIsLatest(last->key.log, site->package, setup))) {
    return last;
  }
  return findNodeSlowly(recorder, site, setup);
}

static inline void takeCounters(sunTimerFrame* frame, const sunTimerPackage* package) {
  frame->count = frame->log ? package->count : NULL;
  for (const sunTimerFrame* outer = frame->same_solver; outer;
       outer = sunTimerFrameSameSolver(outer)) {
    if (outer->count) frame->count = NULL;
  }
  frame->counters_known = 1;
  frame->steps_counted = 0;
  frame->steps_credited = 0;
  if (frame->count) frame->count(frame->mem, frame->counters);
}

/* Takes up where the solver's last call that took steps left off. `frame` may be NULL. */
static inline void followLastCall(sunTimerHandle* handle, sunTimerFrame* frame) {
  const sunTimerNextCall next_call = handle->next_call;
  handle->next_call = SUNTIMER_NEXT_CONTINUES;
  if (next_call == SUNTIMER_NEXT_RESUMES && handle->epoch == sunTimerEpoch())
    sunTimerFailureCancel(handle);
  if (!frame) return;
  frame->recovery = handle->recovery;
  if (handle->epoch != frame->tree->epoch) frame->recovery.steps_left = 0;
  if (next_call == SUNTIMER_NEXT_RESTARTS) sunTimerStepsRestart(frame);
}

void SUNTimer_ProbeEnter(sunTimerEntry* entry, sunTimerSite* site, sunTimerHandle* handle,
                         void* mem, const void* stack, const void* caller) {
  sunTimerRecorder* recorder = recordingThread();
  if (handle->state == SUNTIMER_INSIDE_RECORDED || (recorder && recorder->frames.top))
    checkForJumps(recorder, site, handle, stack, caller);
  *entry = (sunTimerEntry){.handle = handle,
                           .outer_state = handle->state,
                           .outer_live = handle->live,
                           .outer_frame = handle->frame};

  sunTimerFrame* frame = recorder ? sunTimerFramesSpare(&recorder->frames) : NULL;
  if (recorder && !frame) sunTimerWarn(SUNTIMER_WARN_MEMORY);
  sunTimerNodeRecord* node = frame ? findNode(recorder, site, mem, &frame->setup) : NULL;
  if (!node) {
    handle->state = SUNTIMER_INSIDE_UNRECORDED;
    handle->live = NULL;
    handle->frame = NULL;
    if (site->kind == SUNTIMER_ENTRY_STEPS) followLastCall(handle, NULL);
    return;
  }

  frame->same_solver = sunTimerFramesOf(&recorder->frames, handle);
  frame->site = site;
  frame->handle = handle;
  frame->mem = mem;
  frame->stack = (uintptr_t)stack;
  frame->caller = caller;
  frame->kind = site->kind;
  frame->log = node->key.log;
  frame->interrupted = 0;
  sunTimerFramesPushSpare(&recorder->frames);
  takeCounters(frame, site->package);
  if (site->kind == SUNTIMER_ENTRY_STEPS) followLastCall(handle, frame);
  entry->frame = frame;
  entry->serial = frame->serial;
  handle->state = SUNTIMER_INSIDE_RECORDED;
  handle->live = &recorder->tree.live;
  handle->frame = frame;

  const sunTimerTicks now = sunTimerNow(&recorder->tree);
  frame->counted_at = now;
  node->visit.owner = frame;
  sunTimerTreeOpen(&recorder->tree, node, now);
  sunTimerStepsBegin(frame, now);
}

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
  if (node && node != sunTimerTop(tree)) sunTimerJumpsAbandonProbes(tree, node);
  sunTimerStepsEnd(frame, now);
  if (node) sunTimerTreeClose(tree, node, now);
  sunTimerFramesPop(&recorder->frames);

  sunTimerFrameCount(frame);
  if (frame->kind == SUNTIMER_ENTRY_STEPS) {
    frame->handle->recovery = frame->recovery;
    frame->handle->epoch = tree->epoch;
  }
  if (result < 0) recordFailure(frame, result);
  sunTimerFramesRelease(&recorder->frames, frame);
  if (!tree->inline_visits) sunTimerUpkeep(recorder, now);
}

int SUNTimer_ProbeLeave(const sunTimerEntry* entry, int result) {
  sunTimerFrame* frame = entry->frame;
  sunTimerRecorder* recorder = frame ? sunTimerAttach() : NULL;
  if (recorder && frame->tree == &recorder->tree && frame->serial == entry->serial) {
    if (frame != recorder->frames.top) sunTimerJumpsReturnTo(&recorder->frames, frame);
    if (frame == recorder->frames.top) closeFrame(recorder, frame, result);
  }
  entry->handle->state = entry->outer_state;
  entry->handle->live = entry->outer_live;
  entry->handle->frame = entry->outer_frame;
  return result;
}
