/* A row's gain is what it makes of a move by the tolerances, over its own component's tolerance.
 * Its weight grows by the factor 1 + 1 / gain, so rows that IDA's test suits stay as they are. */
#include "row_scales.h"

#include <math.h>
#include <stdint.h>

enum { MOVES = 2, STEPS_IN_USE = 10 };

/* Equal moves could cancel in a row. */
static void vary(sunTimerRealType* move, long long length, uint32_t* random) {
  for (long long i = 0; i < length; i++) {
    *random = *random * 1664525U + 1013904223U;
    move[i] *= (sunTimerRealType)(0.75 + (double)(*random >> 8) / (1 << 25));
  }
}

/* Leaves the gains in scales->factors. */
static int measureGains(sunTimerRowScales* scales, const sunTimerOffer* offer,
                        const sunTimerFunctions* functions, sunTimerProduct product,
                        void* weights) {
  void *move = scales->work[0], *change = scales->work[1], *gains = scales->factors;
  const int moves = offer->is_on_host ? MOVES : 1;
  uint32_t random = 1;
  functions->N_VDiv(weights, weights, move);
  /* IDA's difference quotient takes the weighted norm of its vector to be 1. */
  const sunTimerRealType norm = (sunTimerRealType)sqrt((double)functions->N_VDotProd(move, move));
  functions->N_VScale(0, move, gains);
  for (int k = 0; k < moves; k++) {
    functions->N_VInv(weights, move);
    functions->N_VScale(1 / norm, move, move);
    if (offer->is_on_host) vary(functions->N_VGetArrayPointer(move), offer->length, &random);
    const int flag = product.multiply(product.data, move, change);
    if (flag) return flag;
    functions->N_VAbs(change, change);
    functions->N_VLinearSum(1, gains, norm / (sunTimerRealType)moves, change, gains);
  }
  functions->N_VProd(gains, weights, gains);
  return 0;
}

/* A row that did not answer keeps its weight. */
static void gainsToFactors(sunTimerRowScales* scales, const sunTimerFunctions* functions) {
  const double least_gain = sizeof(sunTimerRealType) == sizeof(float) ? 1e-18 : 1e-100;
  void *answered = scales->work[0], *values = scales->factors;
  functions->N_VCompare((sunTimerRealType)least_gain, values, answered);
  functions->N_VAddConst(answered, -1, scales->work[1]);
  functions->N_VLinearSum(1, values, -1, scales->work[1], values);
  functions->N_VDiv(answered, values, values);
  functions->N_VAddConst(values, 1, values);
}

int sunTimerRowScalesUpdate(sunTimerRowScales* scales, const sunTimerPlan* plan,
                            const sunTimerIntegrator* integrator, sunTimerProduct product,
                            void* weights) {
  const sunTimerFunctions* functions = &integrator->functions;
  long step = 0;
  functions->GetNumSteps(integrator->mem, &step);
  const int is_current = scales->step > 0 && step >= scales->step &&
                         step < scales->step + STEPS_IN_USE &&
                         !integrator->conditions->has_checkpoints;
  if (!is_current) {
    scales->step = 0;
    const int flag = measureGains(scales, &plan->offer, functions, product, weights);
    if (flag) return flag;
    gainsToFactors(scales, functions);
    scales->step = step;
  }
  functions->N_VProd(scales->factors, weights, scales->weights);
  return 0;
}
