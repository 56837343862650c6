#include "package.h"

#include <stdio.h>
#include <stdlib.h>

#include "counters.h"
#include "evidence.h"
#include "notes.h"

enum { TOO_MUCH_WORK = -1 };

static void describe(void* data, sunTimerSetup* setup) {
  const Record* record = data;
  const Solver* solver = &record->solver;
  setup->method = solver->method;
  setup->unknowns = (double)solver->unknowns;
  setup->rtol = solver->tolerances.rtol;
  setup->atol_min = solver->tolerances.atol_min;
  setup->atol_max = solver->tolerances.atol_max;
  if (record->interface->time) record->interface->time(solver->mem, &setup->t);
  if (record->interface->library->entries_only) setup->linear_solver = "unknown";
  if (!record->linear_solver_name) return;
  setup->linear_solver = record->linear_solver_name;
  if (record->krylov_dimension) setup->krylov_dimension = record->krylov_dimension;
  if (record->preconditioner_name && (record->krylov_preconditions || !record->krylov_dimension))
    setup->preconditioner = record->preconditioner_name;
}

static void count(void* record, long* counters) { countersRead(record, counters); }

static unsigned long addChanges(void* data, long* seen, long long* sums) {
  const Record* record = data;
  const int counter_count = record->interface->counters.name_count;
  long values[SUNTIMER_MAX_COUNTERS];
  unsigned long total = 0;
  countersRead(record, values);
  for (int i = 0; i < counter_count; i++) {
    sunTimerAddChange(values[i], &seen[i], &sums[i]);
    total += (unsigned long)values[i];
  }
  return total;
}

/* Between two calls a counter can only be zeroed, so the same total means the same counters. */
static int isUnchanged(void* record, const sunTimerSetup* before, unsigned long total) {
  if (countersTotal(record) != total) return 0;
  sunTimerSetup setup;
  sunTimerSetupPreset(&setup);
  describe(record, &setup);
  return sunTimerSetupsAreAlike(&setup, before) && sunTimerSameBits(setup.t, before->t);
}

static void locate(void* data, double* t, double* h) {
  const Record* record = data;
  const Interface* interface = record->interface;
  if (interface->time) interface->time(record->solver.mem, t);
  if (interface->next_step) interface->next_step(record->solver.mem, h);
}

static void findGetters(Interface* interface) {
  static const char* const method_tables[KIND_COUNT] = {
      [KIND_ARKSTEP] = "ARKStepGetCurrentButcherTables",
      [KIND_ERKSTEP] = "ERKStepGetCurrentButcherTable",
      [KIND_MRISTEP] = "MRIStepGetCurrentCoupling",
      [KIND_SPRKSTEP] = "SPRKStepGetCurrentMethod"};
  const SolverKind kind = interface->kind;
  interface->steps = (GetCount)interfaceFunction(interface, "*GetNumSteps");
  interface->attempts = (GetCount)interfaceFunction(interface, "*GetNumStepAttempts");
  interface->time = (GetReal)interfaceFunction(interface, "*GetCurrentTime");
  interface->last_step = (GetReal)interfaceFunction(interface, "*GetLastStep");
  interface->next_step = (GetReal)interfaceFunction(
      interface, kind == KIND_KINSOL ? "*GetStepLength" : "*GetCurrentStep");
  interface->last_order = (GetInt)interfaceFunction(interface, "*GetLastOrder");
  interface->next_order = (GetInt)interfaceFunction(interface, "*GetCurrentOrder");
  interface->traits = findTraits(interface->library);
  if (kind == KIND_ARKSTEP || kind == KIND_ERKSTEP) {
    interface->local_errors = interfaceFunction(interface, "*GetEstLocalErrors");
    interface->error_weights = interfaceFunction(interface, "*GetErrWeights");
  }
  if (method_tables[kind])
    interface->method_table = interfaceFunction(interface, method_tables[kind]);
  interface->linear_solver_id = (int (*)(void*))interfaceFunction(interface, "SUNLinSolGetID");
  interface->linear_solver_type = (int (*)(void*))interfaceFunction(interface, "SUNLinSolGetType");
  countersFind(interface);
}

/* The names are those of the patched probes. */
static void nameSites(Interface* interface) {
  static const char* const main_suffixes[FAMILY_COUNT] = {[FAMILY_CVODE] = "",
                                                          [FAMILY_IDA] = "Solve",
                                                          [FAMILY_ARKODE] = "Evolve",
                                                          [FAMILY_KINSOL] = "Sol"};
  const Family family = solver_kinds[interface->kind].family;
  const char* prefix = libraryPrefix(interface->library, interface->kind);
  snprintf(interface->main_name, sizeof interface->main_name, "%s%s", prefix,
           main_suffixes[family]);
  snprintf(interface->dense_output_name, sizeof interface->dense_output_name, "%sGetDky", prefix);
  const int steps = family != FAMILY_KINSOL && !interface->library->entries_only;
  const sunTimerSite sites[SITE_COUNT] = {
      [SITE_MAIN] = {.name = interface->main_name,
                     .kind = steps ? SUNTIMER_ENTRY_STEPS : SUNTIMER_ENTRY_SOLVE},
      [SITE_INITIAL_CONDITIONS] = {.name = "IDACalcIC", .kind = SUNTIMER_ENTRY_SOLVE},
      [SITE_FORWARD] = {.name = family == FAMILY_IDA ? "IDASolveF" : "CVodeF",
                        .kind = SUNTIMER_ENTRY_OUTER},
      [SITE_BACKWARD] = {.name = family == FAMILY_IDA ? "IDASolveB" : "CVodeB",
                         .kind = SUNTIMER_ENTRY_OUTER},
      [SITE_DENSE_OUTPUT] = {.name = interface->dense_output_name, .kind = SUNTIMER_ENTRY_QUERY},
      [SITE_INNER_RHS] = {.name = interface->library->release < 702 ? "arkStep_MRIStepInnerFullRhs"
                                                                    : "ark_MRIStepInnerFullRhs",
                          .kind = SUNTIMER_ENTRY_QUERY},
      [SITE_STEPPER_RHS] = {.name = "arkSUNStepperFullRhs", .kind = SUNTIMER_ENTRY_QUERY}};
  for (int i = 0; i < SITE_COUNT; i++) {
    interface->sites[i] = sites[i];
    interface->sites[i].package = &interface->package;
  }
}

static void noteNewerRelease(const Library* library) {
  if (library->release <= NEWEST_RELEASE || library->patched) return;
  preloadNote(NOTE_REMARK, "SUNDIALS %d.%d is newer than %d.%d, the last that suntimer knows. %s",
              library->release / 100, library->release % 100, NEWEST_RELEASE / 100,
              NEWEST_RELEASE % 100,
              library->entries_only ? "Only its entry points are timed"
                                    : "Callbacks that it has added are not timed");
}

static Interface* createInterface(const Library* library, SolverKind kind) {
  Interface* interface = calloc(1, sizeof *interface);
  if (!interface) return NULL;
  interface->library = library;
  interface->kind = kind;
  if (!library->entries_only) findGetters(interface);
  interface->package = (sunTimerPackage){.name = library->packages[solver_kinds[kind].family].name,
                                         .release = library->version,
                                         .probes = "preloaded",
                                         .resumable = kind == KIND_KINSOL ? 0 : TOO_MUCH_WORK,
                                         .counter_names = interface->counters.names,
                                         .counter_count = interface->counters.name_count,
                                         .describe = describe,
                                         .count = count,
                                         .locate = locate,
                                         .add_changes = addChanges,
                                         .is_unchanged = isUnchanged};
  nameSites(interface);
  noteNewerRelease(library);
  return interface;
}

Interface* interfaceOf(Library* library, SolverKind kind) {
  Interface* interface = __atomic_load_n(&library->interfaces[kind], __ATOMIC_ACQUIRE);
  if (interface) return interface;
  Interface* created = createInterface(library, kind);
  if (__atomic_compare_exchange_n(&library->interfaces[kind], &interface, created, 0,
                                  __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {
    return created;
  }
  free(created);
  return interface;
}
