/* Settles what a choice leaves open, or finds what it lacks. */
#include "plan.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "memory/room.h"
#include "memory/sizes.h"
#include "name/words.h"

static const double default_drop = 1e-3, default_fill = 10;

/* The message for something that was not offered, with the setter that a driver would call. */
static const char* lacks(sunTimerPlan* plan, const char* what, const char* setter) {
  const sunTimerOffer* offer = &plan->offer;
  if (offer->by_driver) {
    snprintf(plan->obstacle, sizeof plan->obstacle, "the driver offers no %s (SUNTimerChoice_%s%s)",
             what, setter, offer->problem->setter_suffix);
  } else {
    snprintf(plan->obstacle, sizeof plan->obstacle, "the program has no %s", what);
  }
  if (offer->is_picard && strncmp(setter, "SetJac", strlen("SetJac")) == 0) {
    sunTimerWordsAppend(plan->obstacle, sizeof plan->obstacle, ", which Picard's iteration needs");
  }
  return plan->obstacle;
}

static const char* wrongSide(sunTimerPlan* plan) {
  const sunTimerProblem* problem = plan->offer.problem;
  const sunTimerMethod* method = plan->spec.method;
  const int is_left = problem->only_side == CHOICE_LEFT;
  snprintf(plan->obstacle, sizeof plan->obstacle, "%s preconditions on the %s only",
           sunTimerFamilies[problem->family].name, is_left ? "left" : "right");
  if (method->only_side) {
    sunTimerWordsAppend(plan->obstacle, sizeof plan->obstacle, ", and %s on the %s", method->name,
                        is_left ? "right" : "left");
  }
  return plan->obstacle;
}

static int orDefault(int option, int value) { return option == CHOICE_UNSET ? value : option; }

static long long halfBandwidth(int chosen, long long offered, long long length) {
  const long long width = chosen == CHOICE_UNSET ? offered : chosen;
  return width < length ? width : length - 1;
}

sunTimerMatrixKind sunTimerReadableJacobian(const sunTimerOffer* offer) {
  if (offer->has_blocks) return SUNTIMER_NO_MATRIX;
  if (offer->jacobians[SUNTIMER_SPARSE_MATRIX] && offer->nonzeros != CHOICE_UNSET) {
    return SUNTIMER_SPARSE_MATRIX;
  }
  if (offer->jacobians[SUNTIMER_BAND_MATRIX] && offer->upper != CHOICE_UNSET) {
    return SUNTIMER_BAND_MATRIX;
  }
  const double entries = (double)offer->length * (double)offer->length;
  if (offer->jacobians[SUNTIMER_DENSE_MATRIX] && sunTimerFitsIndex(offer->index_bytes, entries)) {
    return SUNTIMER_DENSE_MATRIX;
  }
  return SUNTIMER_NO_MATRIX;
}

int sunTimerHasBandPreconditioner(const sunTimerOffer* offer) {
  if (offer->mass.form) return 0; /* it takes the mass matrix for the identity */
  if (offer->has_blocks) return 0;
  if (!offer->problem->use_band_preconditioner) return 0;
  return !offer->problem->has_band_preconditioner || offer->problem->has_band_preconditioner(offer);
}

/* Differences cost less than a Jacobian that is not sparse, so that serves only on demand. */
static const char* planPattern(const sunTimerOffer* offer, sunTimerPlan* plan) {
  const sunTimerSpec* spec = &plan->spec;
  const int insists = spec->method->kind == CHOICE_DIRECT && spec->jacobian == CHOICE_JACOBIAN_USER;
  const sunTimerMatrixKind readable = sunTimerReadableJacobian(offer);
  plan->has_pattern = 1;
  if (offer->length > INT_MAX / 8) return "there are too many unknowns for a pattern";
  if (offer->has_blocks && *spec->pattern) return "each rank detects its own block's pattern";
  if (insists && *spec->pattern) return "a pattern is for differences, not for jacobian=user";
  if (insists && !readable) return lacks(plan, "Jacobian", "SetJacobian");
  if (spec->jacobian != CHOICE_JACOBIAN_DQ && !*spec->pattern &&
      (insists || readable == SUNTIMER_SPARSE_MATRIX || !offer->function)) {
    plan->imported = readable;
  }
  return plan->imported || offer->function ? NULL : lacks(plan, "function", "SetFunction");
}

static const char* planBand(const sunTimerOffer* offer, sunTimerPlan* plan) {
  sunTimerSpec* spec = &plan->spec;
  if (offer->length > INT_MAX) return "there are too many unknowns for a band";
  const int takes_offered = !*spec->pattern;
  spec->mu = (int)halfBandwidth(spec->mu, takes_offered ? offer->upper : -1, offer->length);
  spec->ml = (int)halfBandwidth(spec->ml, takes_offered ? offer->lower : -1, offer->length);
  const int lacks_preconditioner =
      spec->method->kind == CHOICE_KRYLOV && !sunTimerHasBandPreconditioner(offer);
  if (spec->mu < 0 || spec->ml < 0 || *spec->pattern || lacks_preconditioner) {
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
  const int is_offered = plan->jacobian && offer->nonzeros != CHOICE_UNSET && !*plan->spec.pattern;
  plan->spec.ordering = orDefault(plan->spec.ordering, is_offered ? CHOICE_COLAMD : CHOICE_AMD);
  if (is_offered && !plan->replaces_mass_solver) return NULL;
  if (plan->jacobian && !offer->function && !sunTimerReadableJacobian(offer)) {
    return "the driver offers no count of nonzeros (SUNTimerChoice_SetSparsity)";
  }
  return planPattern(offer, plan);
}

static const char* planDirect(const sunTimerOffer* offer, sunTimerPlan* plan) {
  const sunTimerSpec* spec = &plan->spec;
  const sunTimerMatrixKind kind = spec->method->solver->matrix;
  const int insists = spec->jacobian == CHOICE_JACOBIAN_USER;
  if (spec->jacobian != CHOICE_JACOBIAN_DQ) plan->jacobian = offer->jacobians[kind];
  if (spec->library == CHOICE_LIBRARY_LAPACK) {
    if (!offer->has_lapack) return "this SUNDIALS was built without LAPACK";
    plan->solver = spec->method->lapack_solver;
  }
  if (kind == SUNTIMER_SPARSE_MATRIX) {
    return offer->has_klu ? planKlu(offer, plan) : "this SUNDIALS was built without KLU";
  }
  if (kind == SUNTIMER_BAND_MATRIX) {
    const char* obstacle = planBand(offer, plan);
    if (obstacle || plan->has_pattern) return obstacle;
    if (insists && !plan->jacobian) return planPattern(offer, plan);
    if (holdsJacobian(offer, spec)) return NULL;
    plan->jacobian = NULL;
    return insists ? "the Jacobian needs at least the bandwidths that are offered with it" : NULL;
  }
  if (insists && !plan->jacobian) return lacks(plan, "Jacobian for a dense matrix", "SetJacobian");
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
  plan->needs_orderings = spec->ordering != CHOICE_NATURAL;
  if (!plan->needs_orderings || offer->has_klu) return planPattern(offer, plan);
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
    return lacks(plan, "J*v", "SetJacTimes");
  }
  if (preconditioner->kind == CHOICE_PRE_NONE) {
    spec->side = CHOICE_NO_SIDE;
    return NULL;
  }

  const int only_side = spec->method->only_side;
  const int problems_side = offer->problem->only_side;
  const int usual_side = problems_side ? problems_side : preconditioner->side;
  spec->side = orDefault(spec->side, only_side ? only_side : usual_side);
  if (problems_side && spec->side != problems_side) return wrongSide(plan);
  switch (preconditioner->kind) {
  case CHOICE_PRE_USER:
    if (offer->pre_solve || offer->has_built_in_preconditioner) return NULL;
    return lacks(plan, "preconditioner of its own", "SetPreconditioner");
  case CHOICE_PRE_BAND: return planBand(offer, plan);
  case CHOICE_PRE_ILUT: return planThresholds(offer, plan);
  default: return planPattern(offer, plan);
  }
}

static const char* kinsolObstacle(const sunTimerOffer* offer, const sunTimerSpec* spec) {
  if (offer->is_picard && spec->jacobian == CHOICE_JACOBIAN_DQ)
    return "Picard's iteration needs the program's linear part, which differences cannot give";
  if (spec->settings[SUNTIMER_SETTING_no_init_setup] != 1) return NULL;
  if (offer->by_driver) return "a driver must call KINSetNoInitSetup itself, after its first solve";
  const int keeps_preconditioner =
      spec->method->kind == CHOICE_OWN || spec->preconditioner->kind == CHOICE_PRE_USER;
  return keeps_preconditioner && (offer->pre_setup || offer->has_built_in_preconditioner)
             ? "only the program knows whether its preconditioner outlasts a solve"
             : NULL;
}

/* The program's mass solver stays where Newton's systems are tested as in its own set-up: by the
 * same preconditioner or lack of one. It must stay where the entries are out of reach. */
static const char* planMass(const sunTimerOffer* offer, int needs_entries, sunTimerPlan* plan) {
  const sunTimerMassOffer* mass = &offer->mass;
  const int has_preconditioner = offer->pre_solve || offer->has_built_in_preconditioner;
  const int drops_preconditioner =
      has_preconditioner && plan->spec.preconditioner->kind == CHOICE_PRE_NONE;
  const int may_stay = mass->has_krylov_solver && !needs_entries;
  if (may_stay && (!drops_preconditioner || !offer->is_on_host)) return NULL;
  if (mass->form == CHOICE_MASS_HIDDEN) {
    return "the mass matrix can be read only from a dense, band or sparse matrix of SUNDIALS, or "
           "from products that come with no matrix";
  }
  if (!offer->is_on_host) {
    return "it needs the mass matrix's entries, which can be read only with a serial, OpenMP or "
           "Pthreads vector";
  }
  if (offer->length > INT_MAX / 8) return "there are too many unknowns for a pattern";
  plan->replaces_mass_solver = 1;
  return NULL;
}

const char* sunTimerPlanMake(const sunTimerOffer* offer, const sunTimerSpec* spec,
                             sunTimerPlan* plan) {
  *plan = (sunTimerPlan){.spec = *spec, .offer = *offer, .solver = spec->method->solver};
  if (offer->problem->family == SUNTIMER_KINSOL && kinsolObstacle(offer, spec))
    return kinsolObstacle(offer, spec);
  if (spec->method->kind == CHOICE_OWN) return NULL;
  if (offer->is_backward) *plan->spec.pattern = '\0'; /* the file has the forward problem's */
  if (offer->is_picard) plan->spec.jacobian = CHOICE_JACOBIAN_USER;
  const sunTimerPreconditionerKind preconditioner = spec->preconditioner->kind;
  const int needs_entries =
      spec->method->kind == CHOICE_DIRECT ||
      (preconditioner != CHOICE_PRE_NONE && preconditioner != CHOICE_PRE_USER);
  const char* mass_obstacle = offer->mass.form ? planMass(offer, needs_entries, plan) : NULL;
  if (mass_obstacle) return mass_obstacle;
  if (spec->method->kind == CHOICE_DIRECT && !offer->is_on_host) {
    return "it needs a serial, OpenMP or Pthreads vector, not a distributed, device or custom one";
  }
  const int has_entries = offer->is_on_host || offer->has_blocks;
  if (needs_entries && !has_entries) {
    return "it needs a serial, OpenMP, Pthreads or parallel vector, or MPIPlusX over a serial one";
  }
  const char* obstacle =
      spec->method->kind == CHOICE_DIRECT ? planDirect(offer, plan) : planKrylov(offer, plan);
  if (plan->has_pattern) plan->jacobian = NULL;
  if (obstacle || !has_entries) return obstacle;
  const double bytes = sunTimerSolverBytes(offer, &plan->spec, plan->has_pattern);
  if (sunTimerMemoryHolds(bytes)) return NULL;
  return sunTimerMemoryLack(bytes, plan->obstacle, sizeof plan->obstacle);
}
