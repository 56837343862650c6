/* The probe at the start of a solver's entry point. */
#include "../notes/failures.h"
#include "../notes/names.h"
#include "../notes/warnings.h"
#include "calling_thread.h"
#include "jumps.h"
#include "probes.h"
#include "steps.h"

/* The calling thread's recorder, or NULL while recording is off. */
static inline sunTimerRecorder* recordingThread(void) {
  sunTimerRecorder* recorder = sunTimerAttachQuickly();
  if (SUNTIMER_LIKELY(recorder)) return recorder;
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
  if (log->pattern_is_old) log->pattern.unknowns = 0;
  SUNTIMER_POKE(log->pattern_is_old, 0);
  sunTimerPatternAdd(&log->pattern, &recorder->pattern);
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  recorder->pattern.unknowns = 0;
}

void sunTimerRecordPattern(const sunTimerPattern* pattern) {
  sunTimerRecorder* recorder = recordingThread();
  if (!recorder) return;
  const sunTimerFrame* frame = recorder->frames.top;
  recorder->pattern = *pattern;
  if (frame && frame->log) givePattern(recorder, frame->log);
  /* So that the next entry point takes no short cut past it. */
  recorder->frames.last_solver = NULL;
}

/* Reads the solver's configuration, and returns the log for it; NULL without memory. */
static sunTimerLog* findLog(sunTimerRecorder* recorder, const sunTimerPackage* package, void* mem,
                            sunTimerSetup* setup) {
  sunTimerSetupPreset(setup);
  package->describe(mem, setup);
  sunTimerLog* log = sunTimerLogOf(&recorder->logs, package, setup);
  if (!log) return NULL;
  sunTimerLogSettings(log, setup);
  givePattern(recorder, log);
  return log;
}

/* The node for this site and the solver's configuration, or NULL after a warning. */
static sunTimerNodeRecord* findNode(sunTimerRecorder* recorder, sunTimerSite* site, void* mem,
                                    sunTimerSetup* setup) {
  const int has_log = site->kind != SUNTIMER_ENTRY_OUTER;
  sunTimerKey key = {.kind = SUNTIMER_NODE_ENTRY, .id = SUNTIMER_LOAD(site->id)};
  if (!key.id) key.id = sunTimerEntryId(site->name);
  if (key.id > 0 && !SUNTIMER_PEEK(site->id)) SUNTIMER_STORE(site->id, key.id);
  if (has_log) key.log = findLog(recorder, site->package, mem, setup);
  if (key.id < 0 || (has_log && !key.log)) {
    sunTimerWarn(SUNTIMER_WARN_MEMORY);
    return NULL;
  }
  return sunTimerTreeChild(&recorder->tree, key);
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
    sunTimerFailureCancel(handle->failure, handle);
  if (!frame) return;
  frame->recovery = handle->recovery;
  if (handle->epoch != frame->tree->epoch) frame->recovery.steps_left = 0;
  if (next_call == SUNTIMER_NEXT_RESTARTS) sunTimerStepsRestart(frame);
}

/* Opens the spare frame, which has been filled in, and its node. Returns the time. */
static inline sunTimerTicks openFrame(sunTimerRecorder* recorder, sunTimerEntry* entry) {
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
  const sunTimerTicks now = sunTimerNow(&recorder->tree);
  frame->counted_at = now;
  sunTimerTreeOpen(&recorder->tree, frame->node, now);
  return now;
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
  const sunTimerTicks now = openFrame(recorder, entry);
  sunTimerStepsBegin(frame, now);
}

/* Whether the thread's last call was to this entry point of this solver, from the same place in the
 * tree, and the solver is as it left it: as in a program that takes one step a call. */
static inline int repeatsLastCall(const sunTimerRecorder* recorder, const sunTimerSite* site,
                                  const sunTimerHandle* handle) {
  const sunTimerFrame* frame = recorder->frames.spare;
  return SUNTIMER_LIKELY(
      recorder->frames.last_solver == handle && frame->site == site &&
      frame->node->live.parent == recorder->tree.live.top && handle->state == SUNTIMER_OUTSIDE &&
      handle->next_call == SUNTIMER_NEXT_CONTINUES &&
      frame->counted->is_unchanged(frame->mem, &frame->setup, frame->counters_total));
}

SUNTIMER_HOT void sunTimerRecordEntry(sunTimerEntry* entry, sunTimerSite* site,
                                      sunTimerHandle* handle, void* mem, const void* stack,
                                      const void* caller) {
  sunTimerRecorder* recorder = sunTimerAttachQuickly();
  if (!recorder || !repeatsLastCall(recorder, site, handle)) {
    enterAfresh(entry, site, handle, mem, stack, caller);
    return;
  }
  sunTimerFrame* frame = recorder->frames.spare;
  *entry = (sunTimerEntry){.handle = handle, .outer_state = SUNTIMER_OUTSIDE};
  frame->stack = stack;
  frame->caller = caller;
  const sunTimerTicks now = openFrame(recorder, entry);
  recorder->frames.repeating = entry->serial;
  sunTimerStepsBeginAgain(frame, now);
}
