/* Attaches a choice to KINSOL. */
#include <kinsol/kinsol.h>

#include "driver.h"

extern const sunTimerProblem sunTimerProblem_kinsol;

#define SETTER(key, type, low, high, when, cvode, ida, arkode, kinsol, ...)                        \
  CHOICE_LINK_METHOD(KIN, kinsol)

/* clang-format off */
static const sunTimerLink links[] = {
    CHOICE_LINK(KINSetLinearSolver)
    CHOICE_LINK(KINSetJacFn)
    CHOICE_LINK(KINSetJacTimesVecFn)
    CHOICE_LINK(KINSetPreconditioner)
    SUNTIMER_SETTINGS(SETTER)
    {.name = NULL}};
/* clang-format on */

static const sunTimerLinkedPackage package = {
    .problem = &sunTimerProblem_kinsol, .kind = SUNTIMER_KIND_KINSOL, .links = links};

int SUNTimerChoice_PrepareKINSOL(SUNTimerChoice choice, void* kinsol_mem, const char* text) {
  return sunTimerChoicePrepare(choice, &package, kinsol_mem, text);
}

int SUNTimerChoice_AttachKINSOL(SUNTimerChoice choice, void* kinsol_mem, const char* text) {
  return sunTimerChoiceAttach(choice, &package, kinsol_mem, text);
}
