/* The probe at the start of a solver's entry point. */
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
  sunTimerRecorder* recorder = sunTimerAttachQuickly();
  if (SUNTIMER_LIKELY(recorder)) return recorder;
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
  /* So that the next entry point takes no short cut past it. */
  sunTimerTop(&recorder->tree)->entered = NULL;
  recorder->frames.last_solver = NULL;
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
  sunTimerSetupPreset(setup);
  site->package->describe(mem, setup);
  sunTimerNodeRecord* last = sunTimerTop(&recorder->tree)->entered;
  if (SUNTIMER_LIKELY(last && last->key.id == SUNTIMER_LOAD(site->id) && last->key.log &&
                      sunTimerLogIsLatest(last->key.log, site->package, setup))) {
    return last;
  }
  return findNodeSlowly(recorder, site, setup);
}

static inline void takeCounters(sunTimerFrame* frame, const sunTimerPackage* package) {
  frame->counted = frame->log ? package : NULL;
  for (const sunTimerFrame* outer = frame->same_solver; outer;
       outer = sunTimerFrameSameSolver(outer)) {
    if (outer->counted) frame->counted = NULL;
  }
  frame->counters_known = 1;
  frame->steps_counted = 0;
  frame->steps_credited = 0;
  if (frame->counted) package->count(frame->mem, frame->counters);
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

/* Opens the spare frame, which has been filled in. Its node is to be opened next. */
static inline void openFrame(sunTimerRecorder* recorder, sunTimerEntry* entry) {
  sunTimerFrame* frame = recorder->frames.spare;
  sunTimerHandle* handle = entry->handle;
  frame->handle = handle;
  frame->interrupted = 0;
  sunTimerFramesPushSpare(&recorder->frames);
  entry->frame = frame;
  entry->serial = frame->serial;
  handle->state = SUNTIMER_INSIDE_RECORDED;
  handle->live = &recorder->tree.live;
  handle->frame = frame;
  frame->node->visit.owner = frame;
}

static SUNTIMER_NOINLINE void enterAfresh(sunTimerEntry* entry, sunTimerSite* site,
                                          sunTimerHandle* handle, void* mem, const void* stack,
                                          const void* caller) {
  sunTimerRecorder* recorder = recordingThread();
  if (handle->state == SUNTIMER_INSIDE_RECORDED || (recorder && recorder->frames.top))
    checkForJumps(recorder, site, handle, stack, caller);
  *entry = (sunTimerEntry){.handle = handle,
                           .outer_state = handle->state,
                           .outer_live = handle->live,
                           .outer_frame = handle->frame};

  if (recorder) recorder->frames.last_solver = NULL;
  sunTimerFrame* frame = recorder ? sunTimerFramesSpare(&recorder->frames) : NULL;
  if (recorder && !frame) sunTimerWarn(SUNTIMER_WARN_MEMORY);
  if (frame && sunTimerFrameCountersWait(frame)) sunTimerFrameAddWaiting(frame);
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
  frame->mem = mem;
  frame->stack = stack;
  frame->caller = caller;
  frame->kind = site->kind;
  frame->node = node;
  frame->log = node->key.log;
  takeCounters(frame, site->package);
  if (site->kind == SUNTIMER_ENTRY_STEPS) followLastCall(handle, frame);
  openFrame(recorder, entry);
  const sunTimerTicks now = sunTimerNow(&recorder->tree);
  frame->counted_at = now;
  sunTimerTreeOpen(&recorder->tree, node, now);
  sunTimerStepsBegin(frame, now);
}

/* Whether the thread's last call was to this entry point of this solver, from the same place in the
 * tree: as in a program that takes one step a call. */
static inline int repeatsLastCall(const sunTimerRecorder* recorder, const sunTimerSite* site,
                                  const sunTimerHandle* handle) {
  const sunTimerFrame* frame = handle->last_frame;
  return SUNTIMER_LIKELY(recorder->frames.last_solver == handle && frame->site == site &&
                         frame->node->live.parent == recorder->tree.live.top &&
                         handle->state == SUNTIMER_OUTSIDE &&
                         handle->next_call == SUNTIMER_NEXT_CONTINUES);
}

/* Opens the last call's frame as it is, unless the solver has changed in between. */
static SUNTIMER_NOINLINE SUNTIMER_HOT void
enterAgain(sunTimerEntry* entry, sunTimerRecorder* recorder, sunTimerFrame* frame) {
  if (SUNTIMER_UNLIKELY(
          !frame->counted->is_unchanged(frame->mem, &frame->setup, frame->counters_total))) {
    enterAfresh(entry, frame->site, entry->handle, frame->mem, frame->stack, frame->caller);
    return;
  }
  openFrame(recorder, entry);
  recorder->frames.repeating = entry->serial;
  const sunTimerTicks now = sunTimerCounter();
  frame->counted_at = now;
  sunTimerLivePush(&recorder->tree.live, &frame->node->live, now);
  sunTimerStepsBeginAgain(frame, now);
}

SUNTIMER_HOT void SUNTimer_ProbeEnter(sunTimerEntry* entry, sunTimerSite* site,
                                      sunTimerHandle* handle, void* mem, const void* stack,
                                      const void* caller) {
  sunTimerRecorder* recorder = sunTimerAttachByFrame(handle->last_frame);
  if (!recorder || !repeatsLastCall(recorder, site, handle)) {
    enterAfresh(entry, site, handle, mem, stack, caller);
    return;
  }
  *entry = (sunTimerEntry){.handle = handle, .outer_state = SUNTIMER_OUTSIDE};
  handle->last_frame->stack = stack;
  handle->last_frame->caller = caller;
  enterAgain(entry, recorder, handle->last_frame);
}
