/* Holds a choice against what the driver offers and the package supports. */
#include <stdint.h>

#include "choice_impl.h"

/* Whether SUNDIALS' matrices and band preconditioners can work on such a vector. */
static int isWholeOnHost(N_Vector y) {
  const N_Vector_ID id = N_VGetVectorID(y);
  return id == SUNDIALS_NVEC_SERIAL || id == SUNDIALS_NVEC_OPENMP || id == SUNDIALS_NVEC_PTHREADS;
}

/* SUNDIALS multiplies a matrix's sizes without a check. */
static int fitsIndex(double entries) {
  return entries <= (sizeof(sunindextype) < 8 ? (double)INT32_MAX : (double)INT64_MAX);
}

static sunindextype halfBandwidth(int chosen, sunindextype offered, sunindextype length) {
  const sunindextype width = chosen == CHOICE_UNSET ? offered : chosen;
  return width < length ? width : length - 1;
}

static const char* planBand(const sunTimerOffer* offer, sunTimerPlan* plan) {
  plan->upper = halfBandwidth(plan->spec.mu, offer->upper, plan->length);
  plan->lower = halfBandwidth(plan->spec.ml, offer->lower, plan->length);
  if (plan->upper < 0 || plan->lower < 0) {
    return "the driver offers no bandwidths (SUNTimerChoice_SetBandwidths, or add :bandwidth=N)";
  }
  if (!fitsIndex((double)plan->length * ((double)plan->upper + 2 * (double)plan->lower + 1))) {
    return "the band matrix is too large for this SUNDIALS' indices";
  }
  return NULL;
}

/* A Jacobian function would write past a band that is narrower than its own. */
static int holdsJacobian(const sunTimerOffer* offer, const sunTimerPlan* plan) {
  return offer->upper != CHOICE_UNSET &&
         plan->upper >= halfBandwidth(CHOICE_UNSET, offer->upper, plan->length) &&
         plan->lower >= halfBandwidth(CHOICE_UNSET, offer->lower, plan->length);
}

static const char* planDirect(const sunTimerOffer* offer, int dae, sunTimerPlan* plan) {
  const int solver = plan->spec.solver;
  const int insists = plan->spec.jacobian == CHOICE_JACOBIAN_USER;
  if (plan->spec.jacobian != CHOICE_JACOBIAN_DQ) plan->jacobian = offer->jacobians[solver];
  if (solver == CHOICE_KLU) {
#ifndef SUNTIMER_CHOICE_KLU
    return "this SUNDIALS was built without KLU";
#endif
    if (!plan->jacobian) {
      return dae ? "the driver offers no sparse Jacobian (SUNTimerChoice_SetJacobianIDA)"
                 : "the driver offers no sparse Jacobian (SUNTimerChoice_SetJacobian)";
    }
    if (offer->nonzeros == CHOICE_UNSET) {
      return "the driver offers no count of nonzeros (SUNTimerChoice_SetSparsity)";
    }
  }
  if (insists && !plan->jacobian) return "the driver offers no Jacobian for this kind of matrix";
  if (solver == CHOICE_DENSE && !fitsIndex((double)plan->length * (double)plan->length)) {
    return "the dense matrix is too large for this SUNDIALS' indices";
  }
  if (solver == CHOICE_BAND && !holdsJacobian(offer, plan)) {
    if (insists) return "the driver's Jacobian needs at least the bandwidths that it offers";
    plan->jacobian = NULL;
  }
  return NULL;
}

static const char* planKrylov(const sunTimerOffer* offer, int dae, sunTimerPlan* plan) {
  static const int sides[] = {SUN_PREC_LEFT, SUN_PREC_RIGHT, SUN_PREC_BOTH};
  const sunTimerSpec* spec = &plan->spec;
  if (spec->jacobian != CHOICE_JACOBIAN_DQ) {
    plan->times_setup = offer->times_setup;
    plan->times = offer->times;
  }
  if (spec->jacobian == CHOICE_JACOBIAN_USER && !plan->times) {
    return dae ? "the driver offers no J*v (SUNTimerChoice_SetJacTimesIDA)"
               : "the driver offers no J*v (SUNTimerChoice_SetJacTimes)";
  }
  if (spec->preconditioner == CHOICE_PRE_NONE) return NULL;

  plan->side = spec->side != CHOICE_UNSET      ? sides[spec->side]
               : spec->solver == CHOICE_SPFGMR ? SUN_PREC_RIGHT
                                               : SUN_PREC_LEFT;
  if (dae && plan->side != SUN_PREC_LEFT) {
    return spec->solver == CHOICE_SPFGMR
               ? "IDA preconditions on the left only, and spfgmr on the right"
               : "IDA preconditions on the left only";
  }
  if (spec->preconditioner == CHOICE_PRE_BAND) {
    plan->local_residual = offer->local_residual;
    if (!dae || plan->local_residual) return NULL;
    return "the driver offers no local residual (SUNTimerChoice_SetLocalResidualIDA)";
  }
  plan->pre_setup = offer->pre_setup;
  plan->pre_solve = offer->pre_solve;
  if (plan->pre_solve) return NULL;
  return dae ? "the driver offers no preconditioner (SUNTimerChoice_SetPreconditionerIDA)"
             : "the driver offers no preconditioner (SUNTimerChoice_SetPreconditioner)";
}

const char* sunTimerChoicePlan(const sunTimerOffer* offer, int family, const sunTimerSpec* spec,
                               sunTimerPlan* plan) {
  const int dae = family == CHOICE_FOR_DAE;
  const int direct = spec->solver < CHOICE_SPGMR;
  const int banded = spec->solver == CHOICE_BAND || spec->preconditioner == CHOICE_PRE_BAND;
  *plan = (sunTimerPlan){.spec = *spec, .side = SUN_PREC_NONE};
  if (offer->families & ~family) {
    return dae ? "the driver offers callbacks of CVODE's types; use the setters that end in IDA"
               : "the driver offers callbacks of IDA's types";
  }
  if (direct || banded) {
    if (!isWholeOnHost(offer->y)) return "it needs a serial, OpenMP or Pthreads vector";
    plan->length = N_VGetLength(offer->y);
  }
  const char* obstacle = banded ? planBand(offer, plan) : NULL;
  if (obstacle) return obstacle;
  return direct ? planDirect(offer, dae, plan) : planKrylov(offer, dae, plan);
}
