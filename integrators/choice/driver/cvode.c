/* Attaches a choice to CVODE or CVODES, whose functions have the same names and types. */
#ifdef SUNTIMER_CHOICE_CVODES
#include <cvodes/cvodes.h>
#include <cvodes/cvodes_bandpre.h>
#else
#include <cvode/cvode.h>
#include <cvode/cvode_bandpre.h>
#endif

#include "driver.h"

extern const sunTimerProblem sunTimerProblem_cvode;

/* Only CVODES has this, and a program may link either. */
int CVodeSetSensErrCon(void* cvode_mem, int is_tested) CHOICE_IF_LINKED;
#ifndef SUNTIMER_CHOICE_CVODES
int CVodeAdjInit(void* cvode_mem, long steps, int interpolation) CHOICE_IF_LINKED;
#endif

#define SETTER(key, type, low, high, when, cvode, ...) CHOICE_LINK_METHOD(CVode, cvode)

/* clang-format off */
static const sunTimerLink links[] = {
    CHOICE_LINK_METHODS(CVode)
    SUNTIMER_SETTINGS(SETTER)
    CHOICE_LINK(CVodeGetCurrentGamma)
    CHOICE_LINK(CVBandPrecInit)
    {.name = NULL}};
/* clang-format on */

sunTimerLinkedPackage sunTimerLinkedCvode(void) {
  const sunTimerCallback adjoints = (sunTimerCallback)CVodeAdjInit;
  return (sunTimerLinkedPackage){.problem = &sunTimerProblem_cvode,
                                 .kind = SUNTIMER_KIND_CVODE,
                                 .links = links,
                                 .has_adjoints = adjoints != NULL};
}

int SUNTimerChoice_AttachCVode(SUNTimerChoice choice, void* cvode_mem, const char* text) {
  const sunTimerLinkedPackage package = sunTimerLinkedCvode();
  return sunTimerChoiceAttach(choice, &package, cvode_mem, text);
}
