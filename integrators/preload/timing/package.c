#include "package.h"

#include <stdio.h>
#include <stdlib.h>

#include "evidence.h"
#include "preload/process/notes.h"
#include "sundials/releases.h"

static void describe(void* data, sunTimerSetup* setup) {
  const TimedSolver* timed = data;
  const Solver* solver = &timed->solver;
  setup->method = solver->method;
  setup->unknowns = (double)solver->unknowns;
  setup->rtol = solver->tolerances.rtol;
  setup->atol_min = solver->tolerances.atol_min;
  setup->atol_max = solver->tolerances.atol_max;
  if (solver->functions->GetCurrentTime) solver->functions->GetCurrentTime(solver->mem, &setup->t);
  if (solver->library->entries_only) setup->linear_solver = "unknown";
  if (!usesLinearSolver(solver)) return;
  setup->linear_solver = solver->linear_solver_name;
  if (solver->krylov_dimension) setup->krylov_dimension = solver->krylov_dimension;
  if (timed->preconditioner_name && (solver->krylov_preconditions || !solver->krylov_dimension))
    setup->preconditioner = timed->preconditioner_name;
}

/* Returns their total. */
static unsigned long readCounters(TimedSolver* timed, long* values) {
  const sunTimerCounted counted = countedOf(timed);
  const unsigned long total = sunTimerCountersRead(&timed->kind->counters, &counted, values);
  timed->has_counts = total != 0;
  return total;
}

static void count(void* data, long* counters) { readCounters(data, counters); }

static unsigned long addChanges(void* data, long* seen, long long* sums) {
  TimedSolver* timed = data;
  const int counter_count = timed->kind->counters.name_count;
  long values[SUNTIMER_MAX_COUNTERS];
  const unsigned long total = readCounters(timed, values);
  for (int i = 0; i < counter_count; i++) sunTimerAddChange(values[i], &seen[i], &sums[i]);
  return total;
}

/* Between two calls a counter can only be zeroed, so the same total means the same counters. */
static int isUnchanged(void* data, const sunTimerSetup* before, unsigned long total) {
  const TimedSolver* timed = data;
  const sunTimerCounted counted = countedOf(timed);
  if (sunTimerCountersTotal(&timed->kind->counters, &counted) != total) return 0;
  sunTimerSetup setup;
  sunTimerSetupPreset(&setup);
  describe(data, &setup);
  return sunTimerSetupsAreAlike(&setup, before) && sunTimerSameBits(setup.t, before->t);
}

static void locate(void* data, double* t, double* h) {
  const TimedSolver* timed = data;
  const sunTimerFunctions* functions = timed->solver.functions;
  if (functions->GetCurrentTime) functions->GetCurrentTime(timed->solver.mem, t);
  if (functions->GetCurrentStep) functions->GetCurrentStep(timed->solver.mem, h);
}

/* The names are those of the patched probes. */
static void nameSites(TimedKind* kind, const Solver* solver) {
  const sunTimerFunctions* functions = solver->functions;
  const sunTimerFamily family = functions->family;
  const char* prefix = sunTimerPrefix(functions->kind, functions->release);
  snprintf(kind->main_name, sizeof kind->main_name, "%s%s", prefix,
           sunTimerFamilies[family].main_suffix);
  snprintf(kind->dense_output_name, sizeof kind->dense_output_name, "%sGetDky", prefix);
  const int steps = family != SUNTIMER_KINSOL && !solver->library->entries_only;
  const sunTimerSite sites[SITE_COUNT] = {
      [SITE_MAIN] = {.name = kind->main_name,
                     .kind = steps ? SUNTIMER_ENTRY_STEPS : SUNTIMER_ENTRY_SOLVE},
      [SITE_INITIAL_CONDITIONS] = {.name = "IDACalcIC", .kind = SUNTIMER_ENTRY_SOLVE},
      [SITE_FORWARD] = {.name = family == SUNTIMER_IDA ? "IDASolveF" : "CVodeF",
                        .kind = SUNTIMER_ENTRY_OUTER},
      [SITE_BACKWARD] = {.name = family == SUNTIMER_IDA ? "IDASolveB" : "CVodeB",
                         .kind = SUNTIMER_ENTRY_OUTER},
      [SITE_DENSE_OUTPUT] = {.name = kind->dense_output_name, .kind = SUNTIMER_ENTRY_QUERY},
      [SITE_INNER_RHS] = {.name = functions->release < 702 ? "arkStep_MRIStepInnerFullRhs"
                                                           : "ark_MRIStepInnerFullRhs",
                          .kind = SUNTIMER_ENTRY_QUERY},
      [SITE_STEPPER_RHS] = {.name = "arkSUNStepperFullRhs", .kind = SUNTIMER_ENTRY_QUERY}};
  for (int i = 0; i < SITE_COUNT; i++) {
    kind->sites[i] = sites[i];
    kind->sites[i].package = &kind->package;
  }
}

static void noteNewerRelease(const Library* library) {
  if (!isNewerThanTables(library)) return;
  preloadNote(NOTE_REMARK, "SUNDIALS %d.%d is newer than %d.%d, the last that suntimer knows. %s",
              library->build.release / 100, library->build.release % 100,
              SUNTIMER_NEWEST_RELEASE / 100, SUNTIMER_NEWEST_RELEASE % 100,
              library->entries_only ? "Only its entry points are timed"
                                    : "Callbacks that it has added are not timed");
}

static TimedKind* createKind(const Solver* solver) {
  const Library* library = solver->library;
  TimedKind* kind = calloc(1, sizeof *kind);
  if (!kind) return NULL;
  if (!library->entries_only) {
    sunTimerCountersFind(&kind->counters, solver->functions, SUNTIMER_MAX_COUNTERS, libraryFunction,
                         library);
    kind->traits = findTraits(library);
  }
  const int takes_steps = solver->functions->family != SUNTIMER_KINSOL;
  kind->package = (sunTimerPackage){.name = solver->package,
                                    .release = library->build.version,
                                    .probes = "preloaded",
                                    .resumable = takes_steps ? SUNDIALS_TOO_MUCH_WORK : 0,
                                    .counter_names = kind->counters.names,
                                    .counter_count = kind->counters.name_count,
                                    .describe = describe,
                                    .count = count,
                                    .locate = locate,
                                    .add_changes = addChanges,
                                    .is_unchanged = isUnchanged};
  nameSites(kind, solver);
  noteNewerRelease(library);
  return kind;
}

TimedKind* timedKindOf(const Solver* solver) {
  TimedKind** place = &solver->library->timed_kinds[solver->functions->kind];
  TimedKind* kind = __atomic_load_n(place, __ATOMIC_ACQUIRE);
  if (kind) return kind;
  TimedKind* created = createKind(solver);
  if (__atomic_compare_exchange_n(place, &kind, created, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
    return created;
  free(created);
  return kind;
}
