/* The matrix, solver and preconditioner that one integrator was given. */
#ifndef SUNTIMER_CHOICE_ATTACHMENT_H
#define SUNTIMER_CHOICE_ATTACHMENT_H

#include "lookup.h"
#include "mass/mass.h"
#include "newton/economy.h"
#include "newton/preconditioner.h"

typedef struct sunTimerAttachment {
  sunTimerPlan plan;
  sunTimerIntegrator integrator;
  void *solver, *matrix;
  sunTimerSource* source; /* where the plan has a pattern */
  sunTimerMass* mass;     /* where it replaces the mass solver */
  int has_jacobian;       /* the source's last update succeeded */
  long matrix_revision;   /* of the pattern that `matrix` has room for */
  sunTimerBand band;      /* of that matrix */
  sunTimerFactors factors;
  sunTimerEconomy economy;
} sunTimerAttachment;

/* `y` is any state vector. The integrator's functions must include those of the plan's solver.
 * Returns NULL with the cause in `why`, which is empty without memory. */
sunTimerAttachment* sunTimerAttachmentCreate(const sunTimerPlan* plan,
                                             const sunTimerIntegrator* integrator, void* y,
                                             char why[CHOICE_MESSAGE_SIZE]);

/* Takes over the pattern that an earlier attachment to the same problem has detected. */
void sunTimerAttachmentInherit(sunTimerAttachment* attachment, sunTimerAttachment* earlier);

/* Whether its solver and matrix could also serve this plan. */
int sunTimerAttachmentFits(const sunTimerAttachment* attachment, const sunTimerPlan* plan);

/* Takes over the plan and the source of a fresh attachment that fits, and keeps its own solver. */
void sunTimerAttachmentRenew(sunTimerAttachment* attachment, sunTimerAttachment* fresh);

void sunTimerAttachmentFree(sunTimerAttachment* attachment);

#endif
