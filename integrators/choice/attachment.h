/* The matrix, solver and preconditioner that one integrator was given. */
#ifndef SUNTIMER_CHOICE_ATTACHMENT_H
#define SUNTIMER_CHOICE_ATTACHMENT_H

#include "preconditioner.h"

typedef struct sunTimerAttachment {
  sunTimerPlan plan;
  sunTimerFunctions functions;
  sunTimerIntegrator integrator;
  void *solver, *matrix;
  sunTimerSource* source; /* where the plan has a pattern */
  int has_jacobian;       /* the source's last update succeeded */
  long matrix_revision;   /* of the pattern that `matrix` has room for */
  sunTimerBand band;      /* of that matrix */
  sunTimerFactors factors;
} sunTimerAttachment;

/* `y` is any state vector. Returns NULL with the cause in `why`, which is empty without memory. */
sunTimerAttachment* sunTimerAttachmentCreate(const sunTimerPlan* plan,
                                             const sunTimerFunctions* functions,
                                             const sunTimerIntegrator* integrator, void* y,
                                             char why[CHOICE_MESSAGE_SIZE]);

/* Takes over the pattern that an earlier attachment to the same problem has detected. */
void sunTimerAttachmentInherit(sunTimerAttachment* attachment, sunTimerAttachment* earlier);

void sunTimerAttachmentFree(sunTimerAttachment* attachment);

#endif
