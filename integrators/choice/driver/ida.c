/* Attaches a choice to IDA or IDAS, whose functions have the same names and types. */
#ifdef SUNTIMER_CHOICE_IDAS
#include <idas/idas.h>
#include <idas/idas_bbdpre.h>
#else
#include <ida/ida.h>
#include <ida/ida_bbdpre.h>
#endif

#include "driver.h"

extern const sunTimerProblem sunTimerProblem_ida;

/* Only IDAS has this, and a program may link either. */
int IDASetSensErrCon(void* ida_mem, int is_tested) CHOICE_IF_LINKED;
#ifndef SUNTIMER_CHOICE_IDAS
int IDAAdjInit(void* ida_mem, long steps, int interpolation) CHOICE_IF_LINKED;
#endif

#if CHOICE_LINKED_RELEASE < 602
#define IDASetMinStep NULL
#endif

#define SETTER(key, type, low, high, when, cvode, ida, ...) CHOICE_LINK_METHOD(IDA, ida)

/* clang-format off */
static const sunTimerLink links[] = {
    CHOICE_LINK_METHODS(IDA)
    SUNTIMER_SETTINGS(SETTER)
    CHOICE_LINK(IDABBDPrecInit)
    CHOICE_LINK(IDAGetNonlinearSystemData)
    {.name = NULL}};
/* clang-format on */

sunTimerLinkedPackage sunTimerLinkedIda(void) {
  const sunTimerCallback adjoints = (sunTimerCallback)IDAAdjInit;
  return (sunTimerLinkedPackage){.problem = &sunTimerProblem_ida,
                                 .kind = SUNTIMER_KIND_IDA,
                                 .links = links,
                                 .has_adjoints = adjoints != NULL};
}

int SUNTimerChoice_AttachIDA(SUNTimerChoice choice, void* ida_mem, const char* text) {
  const sunTimerLinkedPackage package = sunTimerLinkedIda();
  return sunTimerChoiceAttach(choice, &package, ida_mem, text);
}
