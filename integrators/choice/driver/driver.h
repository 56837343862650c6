/* What the public functions of the choice library share.
 *
 * Each package has an object file of its own and no other file names its symbols, so a program
 * links only the package that it attaches to. CVODES and IDAS stand in for CVODE and IDA. */
#ifndef SUNTIMER_CHOICE_DRIVER_H
#define SUNTIMER_CHOICE_DRIVER_H

#include <suntimer/choice.h>

#include "choice/attachment.h"

/* The two families of callback types, as bits. */
enum { CHOICE_FOR_ODE = 1, CHOICE_FOR_DAE = 2 };

typedef struct sunTimerAttached {
  sunTimerAttachment* attachment;
  struct sunTimerAttached* next;
} sunTimerAttached;

struct sunTimerChoice {
  N_Vector y;
  sunTimerOffer offer;
  int families; /* of the callbacks that were offered */
  sunTimerAttached* attached;
  char name[CHOICE_NAME_SIZE];
};

/* The work of each SUNTimerChoice_Attach function. `integrator` still lacks its context. */
int sunTimerChoiceAttach(SUNTimerChoice choice, const sunTimerIntegrator* integrator,
                         const char* text);

#endif
