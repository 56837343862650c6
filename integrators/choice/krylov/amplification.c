/* Each round solves for the error that the last has left. What the solver sees goes, and what it
 * cannot see stays, so the error's ratio to its residual grows to the worst. */
#include "amplification.h"

#include <math.h>
#include <stdint.h>

enum { MOST_ROUNDS = 16, STEPS_IN_USE = 100 };
static const double round_fall = 0.1;
/* What is left of the error, in tolerances, even if it all lies in one component. With the first
 * the trial ends, and with more than the second the solver has failed it. */
static const double small_error = 0.003, largest_error = 0.3;
static const double step_size_range = 4;

/* Makes the factor due in a DAE that has no preconditioner, and so no setups. A replay from a
 * checkpoint must get the factors of the first pass. */
static void expire(sunTimerAmplification* amplification, const sunTimerIntegrator* integrator) {
  long step = 0;
  sunTimerRealType signed_size = 0;
  integrator->functions.GetNumSteps(integrator->mem, &step);
  integrator->functions.GetCurrentStep(integrator->mem, &signed_size);
  const double step_size = fabs((double)signed_size);
  const int is_recent = step >= amplification->step && step < amplification->step + STEPS_IN_USE;
  const int is_alike = step_size <= step_size_range * amplification->step_size &&
                       step_size >= amplification->step_size / step_size_range;
  if (step > 0 && is_recent && is_alike && !integrator->conditions->has_checkpoints) return;
  amplification->factor = 0;
  amplification->step = step;
  amplification->step_size = step_size;
}

/* Makes each component of `error` about its tolerance, and none the same as another. */
static void drawError(const sunTimerOffer* offer, const sunTimerFunctions* functions, void* weights,
                      void* error) {
  functions->N_VInv(weights, error);
  if (!offer->is_on_host && !offer->has_blocks) return;
  sunTimerRealType* values = functions->N_VGetArrayPointer(error);
  uint32_t random = 1;
  for (long long i = 0; i < offer->length; i++) {
    random = random * 1664525U + 1013904223U;
    values[i] *= (sunTimerRealType)((double)(random >> 8) / (1 << 23) - 0.5);
  }
}

/* Gives it the weighted norm 1, as IDA's difference quotient expects. Returns the norm that it had.
 */
static double normalize(const sunTimerFunctions* functions, void* weights, void* work,
                        void* error) {
  functions->N_VProd(error, weights, work);
  const double norm = sqrt((double)functions->N_VDotProd(work, work));
  if (norm > 0) functions->N_VScale((sunTimerRealType)(1 / norm), error, error);
  return norm;
}

static int measure(sunTimerAmplification* amplification, const sunTimerOffer* offer,
                   const sunTimerFunctions* functions, const sunTimerTrial* trial) {
  void *error = amplification->error, *x = amplification->solution, *b = amplification->product;
  drawError(offer, functions, trial->weights, error);
  double size = normalize(functions, trial->weights, b, error);
  amplification->factor = 1;
  for (int round = 0; round < MOST_ROUNDS && size > small_error; round++) {
    double first = 0;
    int flag = trial->product.multiply(trial->product.data, error, b);
    if (flag < 0) return flag;
    if (flag) break;
    functions->N_VScale(0, error, x);
    flag = trial->solve(trial->solver, x, b, round_fall, &first);
    if (flag < 0) return flag;
    if (first > 0) amplification->factor = fmax(amplification->factor, 1 / first);
    if (flag && flag != SUNDIALS_KRYLOV_REDUCED) break;
    functions->N_VLinearSum(1, error, -1, x, error);
    size *= normalize(functions, trial->weights, b, error);
  }
  if (size <= largest_error) return 0;
  amplification->factor = 0;
  return SUNDIALS_KRYLOV_FAILED;
}

int sunTimerAmplificationUpdate(sunTimerAmplification* amplification, const sunTimerPlan* plan,
                                const sunTimerIntegrator* integrator, const sunTimerTrial* trial) {
  if (plan->spec.preconditioner->kind == CHOICE_PRE_NONE) expire(amplification, integrator);
  if (amplification->factor > 0) return 0;
  return measure(amplification, &plan->offer, &integrator->functions, trial);
}
