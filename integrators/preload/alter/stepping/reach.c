#include "reach.h"

#include <stdio.h>

#include "choice/host.h"
#include "notes/notes.h"

static int has_applied[NAMED_PARTS];                     /* shared */
static int has_missed[NAMED_PARTS][SUNTIMER_KIND_COUNT]; /* shared */

static const char* wordsFor(int part) {
  static const char* const words[NAMED_PARTS] = {[NAMED_METHOD] = "that method",
                                                 [NAMED_ITERATION] = "that iteration",
                                                 [NAMED_TABLE] = "that table",
                                                 [NAMED_TOLERANCE] = "tolerance",
                                                 [NAMED_SENSITIVITY_TOLERANCE] =
                                                     "sensitivity_tolerance"};
  return part < SUNTIMER_SETTING_COUNT ? sunTimerSolverSettings[part].key : words[part];
}

/* The flags are read first, since each entry point comes here and threads share them. */
void noteApplied(int part) {
  if (!__atomic_load_n(&has_applied[part], __ATOMIC_RELAXED))
    __atomic_store_n(&has_applied[part], 1, __ATOMIC_RELAXED);
}

void noteLeftAlone(const Solver* solver, const char* cause) {
  const sunTimerFunctions* functions = solver->functions;
  const int is_stepper = functions->family == SUNTIMER_ARKODE;
  char text[CHOICE_MESSAGE_SIZE];
  const char* kind = is_stepper ? sunTimerKinds[functions->kind].name : solver->package;
  snprintf(text, sizeof text, "%s: %.400s", solver->is_backward ? "a backward problem" : kind,
           cause);
  sunTimerNoteLeftAlone(text);
}

static void noteMissed(const Solver* solver, int part, const char* unfit) {
  int* is_noted = &has_missed[part][solver->functions->kind];
  if (__atomic_load_n(is_noted, __ATOMIC_RELAXED)) return;
  __atomic_store_n(is_noted, 1, __ATOMIC_RELAXED);
  char cause[CHOICE_MESSAGE_SIZE];
  snprintf(cause, sizeof cause, "%s does not apply to %s", wordsFor(part), unfit);
  noteLeftAlone(solver, cause);
}

int noteReach(const Solver* solver, int part, const char* unfit) {
  if (unfit) {
    noteMissed(solver, part, unfit);
  } else {
    noteApplied(part);
  }
  return !unfit;
}

int isNamed(const sunTimerSpec* asked, int part) {
  switch (part) {
  case NAMED_SOLVER:
    return asked->method->kind != CHOICE_OWN || sunTimerSpecHasSolverOptions(asked);
  case NAMED_METHOD: return asked->treatment != CHOICE_UNSET;
  case NAMED_ITERATION: return asked->iteration != CHOICE_UNSET;
  case NAMED_TABLE: return asked->table != CHOICE_UNSET;
  case NAMED_TOLERANCE: return asked->tolerance != CHOICE_UNSET;
  case NAMED_SENSITIVITY_TOLERANCE: return asked->sensitivity_tolerance != CHOICE_UNSET;
  default: return asked->settings[part] != CHOICE_UNSET;
  }
}

int hasAllApplied(const sunTimerSpec* asked) {
  for (int part = 0; part < NAMED_PARTS; part++) {
    if (isNamed(asked, part) && !__atomic_load_n(&has_applied[part], __ATOMIC_RELAXED)) return 0;
  }
  return 1;
}

__attribute__((visibility("default"))) void SUNTimer_DriverHasAttached(void) {
  noteApplied(NAMED_SOLVER);
}
