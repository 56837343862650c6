/* Solvers' entry points: their frames, their failures, and those that a longjmp has left behind. */
#include "log.h"
#include "names.h"
#include "recorder.h"
#include "warnings.h"

enum { TOO_MUCH_WORK = -1 }; /* in every package that takes steps */

static void setFrame(sunTimerRecorder* recorder, sunTimerFrame* frame) {
  recorder->frame = frame;
  recorder->stack = frame->stack;
  recorder->live.steps = &frame->steps;
}

void sunTimerFrameEnd(sunTimerRecorder* recorder, sunTimerTicks now) {
  sunTimerFrame* frame = recorder->frame;
  if (frame->stepping) sunTimerStepsEnd(frame, now);
  frame->serial = 0;
  setFrame(recorder, frame->outer);
}

static void abandon(sunTimerRecorder* recorder, const sunTimerFrame* frame) {
  if (frame->node) sunTimerTreeAbandon(recorder, frame->node);
  while (frame->serial) sunTimerFrameEnd(recorder, frame->flushed);
}

void sunTimerEntriesCheck(sunTimerRecorder* recorder, const void* stack) {
  while ((uintptr_t)stack >= recorder->stack) abandon(recorder, recorder->frame);
}

/* Abandons the frames that cannot have called this entry point. The stack grows downwards. */
static void abandonNonCallers(sunTimerRecorder* recorder, const sunTimerSite* site, const void* mem,
                              uintptr_t stack, const void* caller) {
  const sunTimerFrame* outermost = NULL;
  for (const sunTimerFrame* frame = recorder->frame; frame->outer; frame = frame->outer) {
    const int inlined = stack == frame->stack && caller == frame->caller && site != frame->site;
    const int again = site == frame->site && mem == frame->mem;
    if ((stack >= frame->stack && !inlined) || again) outermost = frame;
  }
  if (outermost) abandon(recorder, outermost);
}

static sunTimerFrame* nextFrame(sunTimerRecorder* recorder) {
  sunTimerFrame* outer = recorder->frame;
  if (outer->inner) return outer->inner;
  outer->inner = sunTimerAllocate(sizeof *outer->inner);
  if (outer->inner) {
    outer->inner->outer = outer;
    outer->inner->recorder = recorder;
  }
  return outer->inner;
}

/* Finds the solver's log and reads its counters. Returns false without memory. */
static int readSolver(sunTimerFrame* frame, const sunTimerPackage* package) {
  frame->log = NULL;
  frame->count = NULL;
  if (!package) return 1;
  frame->setup = (sunTimerSetup){"none", "none", "none", -1, -1, -1, -1, -1, 0};
  package->describe(frame->mem, &frame->setup);
  frame->log = sunTimerLogOf(&frame->recorder->logs, package, &frame->setup);
  if (!frame->log) return 0;
  sunTimerLogSettings(frame->log, &frame->setup);
  for (const sunTimerFrame* outer = frame->outer; outer; outer = outer->outer) {
    if (outer->count && outer->mem == frame->mem) return 1;
  }
  frame->count = package->count;
  frame->count(frame->mem, frame->counters);
  frame->counters_known = 1;
  return 1;
}

static sunTimerFrame* enter(sunTimerRecorder* recorder, sunTimerSite* site, void* mem) {
  int id = SUNTIMER_LOAD(site->id);
  if (!id) {
    id = sunTimerEntryId(site->name);
    if (id > 0) SUNTIMER_STORE(site->id, id);
  }
  sunTimerFrame* frame = id > 0 ? nextFrame(recorder) : NULL;
  if (frame) frame->mem = mem;
  if (!frame || !readSolver(frame, site->package)) {
    sunTimerWarn(SUNTIMER_WARN_MEMORY, 0, 0, 1);
    return NULL;
  }
  frame->node = sunTimerTreeChild(recorder, id | SUNTIMER_KEY_ENTRY, frame->log);
  return frame->node ? frame : NULL;
}

void SUNTimer_ProbeEnter(sunTimerEntry* entry, sunTimerSite* site, void* mem, const void* stack,
                         const void* caller) {
  entry->frame = NULL;
  if (!mem) return;
  uintptr_t before = (uintptr_t)*entry->handle;
  if (site->steps && before == SUNTIMER_STALLED) {
    sunTimerWarn(SUNTIMER_WARN_FAILURE, SUNTIMER_LOAD(site->id), TOO_MUCH_WORK, -1);
  }
  /* One that only calls others leaves a restart for them to find. */
  const int passes_on = !site->package && before == SUNTIMER_RESTARTED;
  entry->before = site->steps || passes_on ? NULL : *entry->handle;
  *entry->handle = (void*)SUNTIMER_UNRECORDED;

  sunTimerBegin();
  sunTimerRecorder* recorder = sunTimerIsEnabled() ? sunTimerAttach() : NULL;
  if (!recorder) return;
  abandonNonCallers(recorder, site, mem, (uintptr_t)stack, caller);
  sunTimerFrame* frame = enter(recorder, site, mem);
  if (!frame) return;

  frame->site = site;
  frame->stack = (uintptr_t)stack;
  frame->caller = caller;
  frame->failure = 0;
  frame->stepping = site->steps && frame->log;
  entry->frame = frame;
  entry->serial = frame->serial = ++recorder->serial;
  *entry->handle = passes_on ? (void*)SUNTIMER_RESTARTED : recorder;
  setFrame(recorder, frame);

  const sunTimerTicks now = frame->counted = sunTimerNow(recorder);
  sunTimerTreeOpen(recorder, frame->node, SUNTIMER_BY_PROBE, now);
  sunTimerStepsBegin(frame, before == SUNTIMER_RESTARTED, now);
}

/* What the solver's member goes back to: the recorder if an outer entry point has this solver. */
static void* handleAfter(const sunTimerEntry* entry, const sunTimerFrame* frame) {
  for (const sunTimerFrame* outer = frame->outer; outer; outer = outer->outer) {
    if (outer->mem == frame->mem) return frame->recorder;
  }
  if (frame->stepping && frame->failure == TOO_MUCH_WORK) return (void*)SUNTIMER_STALLED;
  return (uintptr_t)entry->before >= SUNTIMER_UNRECORDED ? NULL : entry->before;
}

void SUNTimer_ProbeLeave(sunTimerEntry* entry) {
  sunTimerFrame* frame = entry->frame;
  if (!entry->handle) return;
  if (!frame || frame->recorder != sunTimerMine || frame->serial != entry->serial) {
    *entry->handle = sunTimerIsRecorder(entry->before) ? NULL : entry->before;
    return;
  }
  sunTimerRecorder* recorder = sunTimerAttach();
  const sunTimerTicks now = sunTimerNow(recorder);
  if (frame->node) sunTimerTreeClose(recorder, frame->node, now);
  while (frame->serial) sunTimerFrameEnd(recorder, now);
  sunTimerFrameCount(frame, now);
  if (frame->failure)
    sunTimerWarn(SUNTIMER_WARN_FAILURE, SUNTIMER_LOAD(frame->site->id), frame->failure, 1);
  *entry->handle = handleAfter(entry, frame);
  if (!recorder->inline_visits) sunTimerChores(recorder, now);
}
