#include "entries.h"

#include <errno.h>

#include "callbacks.h"
#include "change.h"
#include "gaps.h"
#include "hooks.h"
#include "settings.h"
#include "steps.h"
#include "wrapper.h"

/* The frame of the calling thread's innermost entry point, or 0. The stack grows downwards, so one
 * that is not above the present frame was left by a jump. */
static __thread uintptr_t entry_frame;

static void noteEntryGaps(const Record* record, Site site) {
  const Sensitivities* sensitivities = &record->sensitivities;
  unsigned gaps = record->gaps;
  if (site == SITE_INITIAL_CONDITIONS) gaps |= GAP_INITIAL_CONDITIONS;
  if (site == SITE_BACKWARD) gaps |= GAP_ADJOINT_REPLAY;
  if ((site == SITE_FORWARD || site == SITE_BACKWARD) &&
      !record->interface->library->shows_own_calls) {
    gaps |= GAP_ADJOINT_SOLVERS;
  }
  if (sensitivities->by_differences && (sensitivities->separately || !sensitivities->unperturbed))
    gaps |= GAP_FEVAL_SENSITIVITY;
  noteGaps(gaps);
}

static void beginSolve(Record* record, Site site, Call* call) {
  record->has_run = 1;
  record->in_inferred_setup = 0;
  record->in_difference_jacobian = 0;
  record->further_solves = 0;
  record->solves_to_come = 0;
  record->function_result = NULL;
  record->progress.takes_steps = 0;
  record->progress.polls = 0;
  noteParameters(record);
  if (record->interface->sites[site].kind == SUNTIMER_ENTRY_STEPS)
    stepsBegin(record, pointerAt(call, record->interface->kind == KIND_IDA ? 2 : 1));
}

Word timeEntry(Record* record, Site site, Call* call) {
  sunTimerSite* probe = &record->interface->sites[site];
  const int solves = probe->kind == SUNTIMER_ENTRY_STEPS || probe->kind == SUNTIMER_ENTRY_SOLVE;
  const Position outer = position;
  sunTimerEntry entry;
  if (solves && record->may_zero_counters) readKrylovSettings(record);
  SUNTimer_ProbeEnter(&entry, probe, &record->suntimer, record, SUNTIMER_STACK(),
                      SUNTIMER_CALLER());
  if (SUNTIMER_RECORDING(record)) noteEntryGaps(record, site);
  if (solves) beginSolve(record, site, call);
  position = (Position){.record = record, .phase = PHASE_ENTRY};

  const Word result = record->interface->library->entries_only ? forwardMany(call) : forward(call);

  position = (Position){.record = record, .phase = PHASE_ENTRY};
  if (solves) {
    endInferredSetup(record);
    stepsEnd(record);
  }
  SUNTimer_ProbeLeave(&entry, (int)result);
  position = outer;
  return result;
}

/* CVodeB and IDASolveB call the main entry point of each backward problem. */
static Word timeBackward(Record* record, Call* call) {
  sunTimerHandle* forward_solver = &position.record->suntimer;
  sunTimerOpen(forward_solver, SUNTIMER_BUILTIN_ADJOINT_BACKWARD);
  const Word result = timeEntry(record, SITE_MAIN, call);
  sunTimerClose(forward_solver, SUNTIMER_BUILTIN_ADJOINT_BACKWARD);
  return result;
}

static Word enter(Record* record, Site site, Call* call) {
  const Position outer = position;
  if (!record->is_timed) {
    position = (Position){.record = record, .phase = PHASE_ENTRY};
    const Word result = forwardWrapped(call);
    position = outer;
    return result;
  }
  const int is_backward = record->solver.is_backward && site == SITE_MAIN && outer.record &&
                          record->solver.package->family != FAMILY_ARKODE;
  return is_backward ? timeBackward(record, call) : timeEntry(record, site, call);
}

static void noteStrategy(Record* record, int strategy) {
  static const char* const names[] = {"Newton", "line search", "Picard", "fixed point"};
  record->solver.method =
      (size_t)strategy < sizeof names / sizeof *names ? names[strategy] : "none";
  record->may_zero_counters = 1;
}

static EntryCall readArguments(const Record* record, Site site, Call* call) {
  const sunTimerSite* probe = &record->interface->sites[site];
  EntryCall entry = {.name = probe->name,
                     .takes_steps = probe->kind == SUNTIMER_ENTRY_STEPS,
                     .tout = call->reals[0]};
  if (site == SITE_INITIAL_CONDITIONS) {
    entry.task = intAt(call, 1);
  } else if (record->solver.package->family == FAMILY_KINSOL) {
    entry.tout = 0;
    entry.y = pointerAt(call, 1);
    entry.task = intAt(call, 2);
  } else if (record->solver.package->family == FAMILY_IDA) {
    entry.t = pointerAt(call, 1);
    entry.y = pointerAt(call, 2);
    entry.yp = pointerAt(call, 3);
    entry.task = intAt(call, 4);
  } else {
    entry.y = pointerAt(call, 1);
    entry.t = pointerAt(call, 2);
    entry.task = intAt(call, 3);
  }
  return entry;
}

static Word enterWithHooks(Record* record, Site site, Call* call, int is_nested) {
  EntryCall entry = readArguments(record, site, call);
  int saved = errno;
  entry.is_nested = is_nested;
  hooksBeforeEntry(&record->solver, &entry);
  errno = saved;
  const Word result = enter(record, site, call);
  saved = errno;
  entry.flag = (int)result;
  hooksAfterEntry(&record->solver, &entry);
  errno = saved;
  return result;
}

Word enterSolver(Call* call) {
  Record* record = recordFind(pointerAt(call, 0));
  if (!record) return forwardWrapped(call);
  const Site site = call->binding->wrapper->site;
  const int is_known = !record->interface->library->entries_only;
  const uintptr_t outer_frame = entry_frame > (uintptr_t)call ? entry_frame : 0;
  if (!outer_frame) position.record = NULL;
  entry_frame = (uintptr_t)call;
  if (is_known && record->interface->kind == KIND_KINSOL) noteStrategy(record, intAt(call, 2));

  if (record->has_new_settings) {
    const int saved = errno;
    record->has_new_settings = 0;
    changeListChoices(record);
    errno = saved;
  }

  const int has_hooks =
      (site == SITE_MAIN || site == SITE_FORWARD || site == SITE_INITIAL_CONDITIONS) && is_known;
  const Word result = has_hooks && hooksAreActive()
                          ? enterWithHooks(record, site, call, outer_frame != 0)
                          : enter(record, site, call);
  entry_frame = outer_frame;
  return result;
}
