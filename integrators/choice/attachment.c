/* Makes a plan's matrix and solver. */
#include "attachment.h"

#include <stdlib.h>

/* A matrix for a pattern is a stand-in until the first Jacobian gives it its shape. */
static void* createMatrix(const sunTimerPlan* plan, const sunTimerFunctions* functions,
                          void* context) {
  const sunTimerMatrixKind kind = plan->spec.method->matrix;
  const long long n = plan->offer.length;
  if (kind == CHOICE_BAND_MATRIX) {
    return plan->has_pattern ? sunTimerNewBand(functions, n, 0, 0, context)
                             : sunTimerNewBand(functions, n, plan->spec.mu, plan->spec.ml, context);
  }
  return plan->has_pattern ? sunTimerNewSparse(functions, n, n, 0, context)
                           : sunTimerNewOffered(functions, &plan->offer, kind, context);
}

static void createSolver(sunTimerAttachment* attachment, void* y) {
  const sunTimerSpec* spec = &attachment->plan.spec;
  const sunTimerFunctions* functions = &attachment->functions;
  void* context = attachment->integrator.context;
  if (spec->method->kind == CHOICE_KRYLOV) {
    attachment->solver = ((void* (*)(void*, int, int, void*))functions->constructor)(
        y, spec->side, spec->maxl, context);
    return;
  }
  attachment->matrix = createMatrix(&attachment->plan, functions, context);
  if (!attachment->matrix) return;
  attachment->solver =
      ((void* (*)(void*, void*, void*))functions->constructor)(y, attachment->matrix, context);
  if (attachment->solver && spec->ordering != CHOICE_UNSET) {
    functions->SUNLinSol_KLUSetOrdering(attachment->solver, spec->ordering);
  }
}

sunTimerAttachment* sunTimerAttachmentCreate(const sunTimerPlan* plan,
                                             const sunTimerFunctions* functions,
                                             const sunTimerIntegrator* integrator, void* y,
                                             char why[CHOICE_MESSAGE_SIZE]) {
  *why = '\0';
  sunTimerAttachment* attachment = calloc(1, sizeof *attachment);
  if (!attachment) return NULL;
  attachment->plan = *plan;
  attachment->functions = *functions;
  attachment->integrator = *integrator;
  if (plan->has_pattern) {
    attachment->source = sunTimerSourceCreate(functions, plan, y, integrator->context, why);
  }
  if (attachment->source || !plan->has_pattern) createSolver(attachment, y);
  if (attachment->solver) return attachment;
  sunTimerAttachmentFree(attachment);
  return NULL;
}

static int takesDifferences(const sunTimerAttachment* attachment) {
  return attachment && attachment->source && !attachment->plan.imported;
}

void sunTimerAttachmentInherit(sunTimerAttachment* attachment, sunTimerAttachment* earlier) {
  if (!takesDifferences(attachment) || !takesDifferences(earlier) ||
      attachment->plan.offer.length != earlier->plan.offer.length) {
    return;
  }
  sunTimerSource* unused = attachment->source;
  attachment->source = earlier->source;
  attachment->source->published = 0;
  earlier->source = unused;
}

void sunTimerAttachmentFree(sunTimerAttachment* attachment) {
  if (!attachment) return;
  if (attachment->solver) attachment->functions.SUNLinSolFree(attachment->solver);
  if (attachment->matrix) attachment->functions.SUNMatDestroy(attachment->matrix);
  sunTimerFactorsFree(&attachment->factors, &attachment->functions);
  sunTimerSourceFree(attachment->source);
  free(attachment);
}
