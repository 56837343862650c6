/* Settles what a choice leaves open, or finds what it lacks. */
#include "plan.h"

#include <limits.h>

static const double default_drop = 1e-3, default_fill = 10;

/* The message for something that was not offered, with the setter that a driver would call. */
#define LACKS(offer, what, setter)                                                                 \
  (!(offer)->by_driver ? "the program has no " what                                                \
   : (offer)->is_dae   ? "the driver offers no " what " (SUNTimerChoice_" setter "IDA)"            \
                       : "the driver offers no " what " (SUNTimerChoice_" setter ")")

static int orDefault(int option, int value) { return option == CHOICE_UNSET ? value : option; }

static long long halfBandwidth(int chosen, long long offered, long long length) {
  const long long width = chosen == CHOICE_UNSET ? offered : chosen;
  return width < length ? width : length - 1;
}

sunTimerMatrixKind sunTimerReadableJacobian(const sunTimerOffer* offer) {
  if (offer->jacobians[CHOICE_SPARSE_MATRIX] && offer->nonzeros != CHOICE_UNSET) {
    return CHOICE_SPARSE_MATRIX;
  }
  if (offer->jacobians[CHOICE_BAND_MATRIX] && offer->upper != CHOICE_UNSET) {
    return CHOICE_BAND_MATRIX;
  }
  const double entries = (double)offer->length * (double)offer->length;
  if (offer->jacobians[CHOICE_DENSE_MATRIX] && sunTimerFitsIndex(offer->index_bytes, entries)) {
    return CHOICE_DENSE_MATRIX;
  }
  return CHOICE_NO_MATRIX;
}

/* Differences cost less than a Jacobian that is not sparse, so that serves only on demand. */
static const char* planPattern(const sunTimerOffer* offer, sunTimerPlan* plan) {
  const sunTimerSpec* spec = &plan->spec;
  const int insists = spec->method->kind == CHOICE_DIRECT && spec->jacobian == CHOICE_JACOBIAN_USER;
  const sunTimerMatrixKind readable = sunTimerReadableJacobian(offer);
  plan->has_pattern = 1;
  if (offer->length > INT_MAX / 8) return "there are too many unknowns for a pattern";
  if (insists && *spec->pattern) return "a pattern is for differences, not for jacobian=user";
  if (insists && !readable) return LACKS(offer, "Jacobian", "SetJacobian");
  if (spec->jacobian != CHOICE_JACOBIAN_DQ && !*spec->pattern &&
      (insists || readable == CHOICE_SPARSE_MATRIX || !offer->function)) {
    plan->imported = readable;
  }
  return plan->imported || offer->function ? NULL : LACKS(offer, "function", "SetFunction");
}

static const char* planBand(const sunTimerOffer* offer, sunTimerPlan* plan) {
  sunTimerSpec* spec = &plan->spec;
  if (offer->length > INT_MAX) return "there are too many unknowns for a band";
  const int takes_offered = !*spec->pattern;
  spec->mu = (int)halfBandwidth(spec->mu, takes_offered ? offer->upper : -1, offer->length);
  spec->ml = (int)halfBandwidth(spec->ml, takes_offered ? offer->lower : -1, offer->length);
  const int lacks_residual =
      offer->is_dae && spec->method->kind == CHOICE_KRYLOV && !offer->local_residual;
  if (spec->mu < 0 || spec->ml < 0 || *spec->pattern || lacks_residual) {
    return planPattern(offer, plan);
  }
  const double entries = (double)offer->length * (spec->mu + 2.0 * spec->ml + 1);
  if (sunTimerFitsIndex(offer->index_bytes, entries)) return NULL;
  return "the band matrix is too large for this SUNDIALS' indices";
}

/* A Jacobian function would write past a band that is narrower than its own. */
static int holdsJacobian(const sunTimerOffer* offer, const sunTimerSpec* spec) {
  return offer->upper != CHOICE_UNSET &&
         spec->mu >= halfBandwidth(CHOICE_UNSET, offer->upper, offer->length) &&
         spec->ml >= halfBandwidth(CHOICE_UNSET, offer->lower, offer->length);
}

static const char* planKlu(const sunTimerOffer* offer, sunTimerPlan* plan) {
  plan->needs = CHOICE_NEEDS_KLU;
  const int is_offered = plan->jacobian && offer->nonzeros != CHOICE_UNSET && !*plan->spec.pattern;
  plan->spec.ordering = orDefault(plan->spec.ordering, is_offered ? CHOICE_COLAMD : CHOICE_AMD);
  if (is_offered) return NULL;
  if (plan->jacobian && !offer->function && !sunTimerReadableJacobian(offer)) {
    return "the driver offers no count of nonzeros (SUNTimerChoice_SetSparsity)";
  }
  return planPattern(offer, plan);
}

static const char* planDirect(const sunTimerOffer* offer, sunTimerPlan* plan) {
  const sunTimerSpec* spec = &plan->spec;
  const sunTimerMatrixKind kind = spec->method->matrix;
  const int insists = spec->jacobian == CHOICE_JACOBIAN_USER;
  if (spec->jacobian != CHOICE_JACOBIAN_DQ) plan->jacobian = offer->jacobians[kind];
  if (spec->library == CHOICE_LIBRARY_LAPACK) {
    if (!offer->has_lapack) return "this SUNDIALS was built without LAPACK";
    plan->constructor = spec->method->lapack_constructor;
  }
  if (kind == CHOICE_SPARSE_MATRIX) {
    return offer->has_klu ? planKlu(offer, plan) : "this SUNDIALS was built without KLU";
  }
  if (kind == CHOICE_BAND_MATRIX) {
    const char* obstacle = planBand(offer, plan);
    if (obstacle || plan->has_pattern) return obstacle;
    if (insists && !plan->jacobian) return planPattern(offer, plan);
    if (holdsJacobian(offer, spec)) return NULL;
    plan->jacobian = NULL;
    return insists ? "the Jacobian needs at least the bandwidths that are offered with it" : NULL;
  }
  if (insists && !plan->jacobian) return LACKS(offer, "Jacobian for a dense matrix", "SetJacobian");
  if (sunTimerFitsIndex(offer->index_bytes, (double)offer->length * (double)offer->length)) {
    return NULL;
  }
  return "the dense matrix is too large for this SUNDIALS' indices";
}

static const char* planThresholds(const sunTimerOffer* offer, sunTimerPlan* plan) {
  sunTimerSpec* spec = &plan->spec;
  if (spec->drop < 0) spec->drop = default_drop;
  if (spec->fill < 0) spec->fill = default_fill;
  spec->ordering = orDefault(spec->ordering, offer->has_klu ? CHOICE_AMD : CHOICE_NATURAL);
  if (spec->ordering != CHOICE_NATURAL) plan->needs = CHOICE_NEEDS_ORDERINGS;
  if (!plan->needs || offer->has_klu) return planPattern(offer, plan);
  return "that ordering comes with KLU, and this SUNDIALS was built without it";
}

static const char* planKrylov(const sunTimerOffer* offer, sunTimerPlan* plan) {
  sunTimerSpec* spec = &plan->spec;
  const sunTimerPreconditioner* preconditioner = spec->preconditioner;
  spec->maxl = orDefault(spec->maxl, preconditioner->maxl);
  if (spec->jacobian != CHOICE_JACOBIAN_DQ) {
    plan->times_setup = offer->times_setup;
    plan->times = offer->times;
  }
  if (spec->jacobian == CHOICE_JACOBIAN_USER && !plan->times) {
    return LACKS(offer, "J*v", "SetJacTimes");
  }
  if (preconditioner->kind == CHOICE_PRE_NONE) {
    spec->side = CHOICE_NO_SIDE;
    return NULL;
  }

  const int only_side = spec->method->only_side;
  const int usual_side = offer->is_dae ? CHOICE_LEFT : preconditioner->side;
  spec->side = orDefault(spec->side, only_side ? only_side : usual_side);
  if (offer->is_dae && spec->side != CHOICE_LEFT) {
    return only_side ? "IDA preconditions on the left only, and spfgmr on the right"
                     : "IDA preconditions on the left only";
  }
  switch (preconditioner->kind) {
  case CHOICE_PRE_USER:
    return offer->pre_solve ? NULL : LACKS(offer, "preconditioner of its own", "SetPreconditioner");
  case CHOICE_PRE_BAND: return planBand(offer, plan);
  case CHOICE_PRE_ILUT: return planThresholds(offer, plan);
  default: return planPattern(offer, plan);
  }
}

const char* sunTimerPlanMake(const sunTimerOffer* offer, const sunTimerSpec* spec,
                             sunTimerPlan* plan) {
  *plan = (sunTimerPlan){.spec = *spec, .offer = *offer, .constructor = spec->method->constructor};
  if (spec->method->kind == CHOICE_OWN) return NULL;
  const sunTimerPreconditionerKind preconditioner = spec->preconditioner->kind;
  const int needs_entries =
      spec->method->kind == CHOICE_DIRECT ||
      (preconditioner != CHOICE_PRE_NONE && preconditioner != CHOICE_PRE_USER);
  if (offer->mass == CHOICE_MASS_MATRIX || (offer->mass && needs_entries)) {
    return "the problem has a mass matrix";
  }
  if (needs_entries && !offer->is_on_host) {
    return "it needs a serial, OpenMP or Pthreads vector, not a distributed, device or custom one";
  }
  const char* obstacle =
      spec->method->kind == CHOICE_DIRECT ? planDirect(offer, plan) : planKrylov(offer, plan);
  if (plan->has_pattern) plan->jacobian = NULL;
  return obstacle;
}
