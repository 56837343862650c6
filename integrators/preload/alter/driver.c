#include "driver.h"

#include <stdlib.h>
#include <string.h>

#include "choice/host.h"
#include "choice/publish.h"
#include "notes/notes.h"
#include "parsed_name.h"
#include "preload/process/notes.h"
#include "preload/process/tally.h"

static int program_chooses; /* shared */
static int has_changed;     /* shared; a solver has got our choice */
static __thread int is_labelling;

__attribute__((visibility("default"))) void SUNTimer_DriverChooses(void) {
  __atomic_store_n(&program_chooses, 1, __ATOMIC_RELAXED);
}

static void observeLabel(const char* key, const char* text) {
  sunTimerSpec spec;
  char why[CHOICE_MESSAGE_SIZE];
  char given[CHOICE_NAME_SIZE];
  char asked[CHOICE_NAME_SIZE];
  if (is_labelling || strcmp(key, "solver") != 0 || sunTimerSpecParse(text, &spec, why)) return;
  sunTimerSpecName(&spec, given);
  const char* variable = getenv("SUNTIMER_SOLVER");
  if (variable && !sunTimerSpecParse(variable, &spec, why)) {
    sunTimerSpecName(&spec, asked);
    if (strcmp(given, asked) != 0) return;
  }
  const int was_known = __atomic_exchange_n(&program_chooses, 1, __ATOMIC_RELAXED);
  if (!was_known && __atomic_load_n(&has_changed, __ATOMIC_RELAXED)) {
    preloadNote(NOTE_REMARK,
                "the program chose %s itself, after its earlier solves had been given that too. If "
                "it uses SUNTimerChoice, link it again with this release's libsuntimer_choice",
                given);
  }
}

__attribute__((constructor)) static void observeLabels(void) {
  sunTimerObserveLabels(observeLabel);
}

int programChooses(void) { return __atomic_load_n(&program_chooses, __ATOMIC_RELAXED); }

int isDriversSolverChanged(void) {
  char why[CHOICE_MESSAGE_SIZE];
  sunTimerSpec asked;
  const char* name = programChooses() ? sunTimerSolverVariable() : NULL;
  return name && parseAsked(name, &asked, why) == 0 &&
         (sunTimerSpecNamesLinearSolver(&asked) || sunTimerSpecChangesSteps(&asked));
}

void labelOurChoice(const sunTimerSpec* asked) {
  char name[CHOICE_NAME_SIZE];
  char why[CHOICE_MESSAGE_SIZE];
  sunTimerSpec variable;
  /* Where the program uses a name, the command knows the result only by what it asked for. */
  const char* given = sunTimerSolverVariable();
  sunTimerSpecName(given && parseAsked(given, &variable, why) == 0 ? &variable : asked, name);
  tallyAdd(TALLY_CHANGES);
  __atomic_store_n(&has_changed, asked->method->kind != CHOICE_OWN, __ATOMIC_RELAXED);
  is_labelling = 1;
  sunTimerPublishSolver(name);
  is_labelling = 0;
}
