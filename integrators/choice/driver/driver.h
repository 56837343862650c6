/* What the public functions of the choice library share. */
#ifndef SUNTIMER_CHOICE_DRIVER_H
#define SUNTIMER_CHOICE_DRIVER_H

#include <suntimer/choice.h>

#include "choice/attachment.h"
#include "linked.h"

typedef struct sunTimerAttached {
  sunTimerAttachment* attachment;
  struct sunTimerAttached* next;
} sunTimerAttached;

struct sunTimerChoice {
  N_Vector y;
  sunTimerOffer offer;
  sunTimerConditions conditions;
  /* A bit for each family whose types some offered callback lacks, and after those the same for
   * the families' backward problems. */
  unsigned unsuited;
  const void* prepared; /* the last KINSOL that got its m_aa */
  sunTimerAttached* attached;
  char name[CHOICE_NAME_SIZE];
};

static inline int sunTimerIsOnHost(N_Vector vector) {
  const N_Vector_ID id = N_VGetVectorID(vector);
  return id == SUNDIALS_NVEC_SERIAL || id == SUNDIALS_NVEC_OPENMP || id == SUNDIALS_NVEC_PTHREADS;
}

/* The forward problems' packages, which the backward ones start from. */
sunTimerLinkedPackage sunTimerLinkedCvode(void);
sunTimerLinkedPackage sunTimerLinkedIda(void);

/* This rank's part of a parallel vector, or of MPIPlusX over one on the host; otherwise -1. */
long long sunTimerBlockLength(N_Vector vector);

/* The work of SUNTimerChoice_PrepareKINSOL. */
int sunTimerChoicePrepare(SUNTimerChoice choice, const sunTimerLinkedPackage* package, void* mem,
                          const char* text);

/* SUNTimer_DriverHasAttached, or NULL in a process without the preload library. */
typedef void (*sunTimerHandOver)(void);
sunTimerHandOver sunTimerPreloadHandOver(void);

/* The work of each SUNTimerChoice_Attach function. */
int sunTimerChoiceAttach(SUNTimerChoice choice, const sunTimerLinkedPackage* package, void* mem,
                         const char* text);

#endif
