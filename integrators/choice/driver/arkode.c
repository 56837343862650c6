/* Attaches a choice to ARKODE. */
#include <stdio.h>

#include <arkode/arkode_arkstep.h>
#include <arkode/arkode_bandpre.h>

#include "arkode_parameters.h"
#include "driver.h"

extern const sunTimerProblem sunTimerProblem_arkode;

/* Before 7.1 each stepper has functions of its own. */
#if CHOICE_LINKED_RELEASE < 701
#define PREFIX ARKStep
#else
#define PREFIX ARKode
#endif

/* A macro's argument is not expanded where it is pasted, so PREFIX passes through one more. */
#define METHOD(prefix, method) CHOICE_LINK_METHOD(prefix, method)
#define SETTER(key, type, low, high, when, cvode, ida, arkode, ...) METHOD(PREFIX, arkode)

/* clang-format off */
static const sunTimerLink links[] = {
    CHOICE_LINK_METHODS(PREFIX)
    SUNTIMER_SETTINGS(SETTER)
    METHOD(PREFIX, GetCurrentGamma) METHOD(PREFIX, GetUserData) METHOD(PREFIX, SetDeltaGammaMax)
    METHOD(PREFIX, SetMassLinearSolver) METHOD(PREFIX, SetMassFn) METHOD(PREFIX, SetMassTimes)
    METHOD(PREFIX, SetNonlinear) CHOICE_LINK(ARKBandPrecInit)
#if CHOICE_LINKED_RELEASE >= 701
    METHOD(PREFIX, SetAutonomous)
#endif
    {.name = NULL}};
/* clang-format on */

int SUNTimerChoice_AttachARKode(SUNTimerChoice choice, void* arkode_mem, const char* text) {
  const sunTimerLinkedPackage package = {
      .problem = &sunTimerProblem_arkode, .kind = SUNTIMER_KIND_ARKSTEP, .links = links};
  if (choice && arkode_mem && sunTimerReadArkodeParameters(arkode_mem, &choice->conditions)) {
    fputs("suntimer: not enough memory to read ARKODE's parameters\n", stderr);
    return SUNTIMER_CHOICE_ERR_MEMORY;
  }
  return sunTimerChoiceAttach(choice, &package, arkode_mem, text);
}
