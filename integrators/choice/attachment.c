/* Makes a plan's matrix and solver. */
#include "attachment.h"

#include <stdlib.h>

#include "krylov/guard.h"

/* The program's own matrix, if its sparse Jacobian fills the integrator's. */
static void* sharedMatrix(const sunTimerPlan* plan) {
  const int is_sparse = plan->solver->matrix == SUNTIMER_SPARSE_MATRIX;
  return is_sparse && !plan->has_pattern ? plan->offer.sparse_matrix : NULL;
}

/* A matrix for a pattern is a stand-in until the first Jacobian gives it its shape. */
static void* createMatrix(const sunTimerPlan* plan, const sunTimerFunctions* functions,
                          void* context) {
  const sunTimerMatrixKind kind = plan->solver->matrix;
  if (sharedMatrix(plan)) return sharedMatrix(plan);
  if (kind != SUNTIMER_BAND_MATRIX && !plan->has_pattern) {
    return sunTimerNewOffered(functions, &plan->offer, kind, context);
  }
  const int n = (int)plan->offer.length;
  if (kind == SUNTIMER_SPARSE_MATRIX) return functions->SUNSparseMatrix(n, n, n, 0, context);
  const sunTimerBand named = {.upper = plan->spec.mu, .lower = plan->spec.ml};
  return sunTimerNewBand(functions, n, plan->has_pattern ? (sunTimerBand){0, 0} : named, context);
}

static void createSolver(sunTimerAttachment* attachment, void* y) {
  const sunTimerSpec* spec = &attachment->plan.spec;
  const sunTimerFunctions* functions = &attachment->integrator.functions;
  void* context = attachment->integrator.context;
  if (spec->method->kind == CHOICE_KRYLOV) {
    attachment->solver = sunTimerKrylovCreate(&attachment->plan, &attachment->integrator, y);
    return;
  }
  attachment->matrix = createMatrix(&attachment->plan, functions, context);
  if (!attachment->matrix) return;
  attachment->solver = functions->NewDirectSolver(y, attachment->matrix, context);
  if (attachment->solver && spec->ordering != CHOICE_UNSET) {
    functions->SUNLinSol_KLUSetOrdering(attachment->solver, spec->ordering);
  }
}

static int tie(sunTimerAttachment* attachment) {
  if (!attachment->plan.has_pattern) return 0;
  if (attachment->matrix) return sunTimerTieMatrix(attachment, attachment->matrix);
  return sunTimerTieSolver(attachment, &attachment->integrator.functions, attachment->solver);
}

static int createMass(sunTimerAttachment* attachment, void* y) {
  if (!attachment->plan.replaces_mass_solver) return 0;
  attachment->mass = sunTimerMassCreate(&attachment->plan, &attachment->integrator, y);
  if (!attachment->mass) return -1;
  if (attachment->matrix) return sunTimerTieMatrix(attachment, attachment->mass->matrix);
  sunTimerKrylovSetMass(attachment->solver, attachment->mass);
  return 0;
}

sunTimerAttachment* sunTimerAttachmentCreate(const sunTimerPlan* plan,
                                             const sunTimerIntegrator* integrator, void* y,
                                             char why[CHOICE_MESSAGE_SIZE]) {
  *why = '\0';
  sunTimerAttachment* attachment = calloc(1, sizeof *attachment);
  if (!attachment) return NULL;
  attachment->plan = *plan;
  attachment->integrator = *integrator;
  if (plan->has_pattern) {
    attachment->source =
        sunTimerSourceCreate(&integrator->functions, plan, y, integrator->context, why);
  }
  if (attachment->source || !plan->has_pattern) createSolver(attachment, y);
  if (attachment->solver && tie(attachment) == 0 && createMass(attachment, y) == 0)
    return attachment;
  sunTimerAttachmentFree(attachment);
  return NULL;
}

static int takesDifferences(const sunTimerAttachment* attachment) {
  return attachment && attachment->source && !attachment->plan.imported;
}

void sunTimerAttachmentInherit(sunTimerAttachment* attachment, sunTimerAttachment* earlier) {
  if (!takesDifferences(attachment) || !takesDifferences(earlier)) return;
  const int differs = attachment->plan.offer.length != earlier->plan.offer.length ||
                      attachment->plan.offer.has_blocks != earlier->plan.offer.has_blocks ||
                      attachment->plan.offer.function != earlier->plan.offer.function;
  if (sunTimerRanksAny(attachment->source->turns.ranks, differs)) return;
  sunTimerSource* unused = attachment->source;
  attachment->source = earlier->source;
  attachment->source->published = 0;
  earlier->source = unused;
}

int sunTimerAttachmentFits(const sunTimerAttachment* attachment, const sunTimerPlan* plan) {
  const sunTimerPlan* present = &attachment->plan;
  return plan->solver == present->solver && plan->has_pattern == present->has_pattern &&
         plan->offer.length == present->offer.length && plan->spec.mu == present->spec.mu &&
         plan->spec.ml == present->spec.ml && sharedMatrix(plan) == sharedMatrix(present) &&
         plan->spec.preconditioner == present->spec.preconditioner &&
         plan->replaces_mass_solver == present->replaces_mass_solver;
}

void sunTimerAttachmentRenew(sunTimerAttachment* attachment, sunTimerAttachment* fresh) {
  const int keeps_source = takesDifferences(attachment) && takesDifferences(fresh) &&
                           attachment->plan.offer.function == fresh->plan.offer.function;
  attachment->plan = fresh->plan;
  if (keeps_source) return;
  sunTimerSource* earlier = attachment->source;
  attachment->source = fresh->source;
  fresh->source = earlier;
  if (attachment->mass && attachment->has_jacobian) {
    sunTimerSparseMove(&attachment->mass->earlier_jacobian, &earlier->jacobian.matrix);
  }
  if (attachment->source) attachment->source->plan = &attachment->plan;
  attachment->has_jacobian = 0;
  attachment->matrix_revision = 0;
  attachment->factors.revision = 0;
  attachment->factors.is_ready = 0;
}

void sunTimerAttachmentFree(sunTimerAttachment* attachment) {
  if (!attachment) return;
  const sunTimerFunctions* functions = &attachment->integrator.functions;
  if (attachment->solver) functions->SUNLinSolFree(attachment->solver);
  if (attachment->matrix && !sharedMatrix(&attachment->plan))
    functions->SUNMatDestroy(attachment->matrix);
  sunTimerFactorsFree(&attachment->factors, functions);
  sunTimerSourceFree(attachment->source);
  sunTimerMassFree(attachment->mass);
  free(attachment);
}
