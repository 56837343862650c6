/* y' = -p y from y = p = 1, with dy/dp by CVODES' differences and polynomials between checkpoints.
 * A backward quadrature gives the integral of lambda dy/dp, which is -1 / (2e). */
#define ROD_HAS_CVODES
#include <cvodes/cvodes.h>

#include "rod.h"

static Rod rod = {.conduction = 0, .loss = 1};

static int adjointRate(sunrealtype t, N_Vector y, N_Vector lambda, N_Vector f, void* data) {
  N_VScale(rod.loss, lambda, f);
  return 0;
}

static int integrand(sunrealtype t, N_Vector y, N_Vector* s, N_Vector lambda, N_Vector f,
                     void* data) {
  N_VProd(lambda, *s, f);
  return 0;
}

int main(void) {
  N_Vector y = warmRod(2), s = warmRod(2), lambda = warmRod(2), integral = warmRod(2);
  SUNMatrix forward = SUNDenseMatrix(2, 2, context), backward = SUNDenseMatrix(2, 2, context);
  sunrealtype t = 0;
  int checkpoints = 0, which = 0;
  void* mem = createCvode(rate, y, &rod);
  MUST(CVodeSetLinearSolver(mem, SUNLinSol_Dense(y, forward, context), forward));
  MUST(CVodeSensInit1(mem, 1, CV_SIMULTANEOUS, NULL, &s));
  MUST(CVodeSensEEtolerances(mem));
  MUST(CVodeSetSensParams(mem, &rod.loss, NULL, NULL));
  MUST(CVodeSetSensErrCon(mem, 1));
  MUST(CVodeAdjInit(mem, 100, CV_POLYNOMIAL));
  MUST(CVodeF(mem, 1, y, &t, CV_NORMAL, &checkpoints));

  N_VConst(0, integral);
  MUST(CVodeCreateB(mem, CV_BDF, &which));
  MUST(CVodeInitB(mem, which, adjointRate, 1, lambda));
  MUST(CVodeSStolerancesB(mem, which, 1e-6, 1e-8));
  MUST(CVodeSetLinearSolverB(mem, which, SUNLinSol_Dense(y, backward, context), backward));
  MUST(CVodeQuadInitBS(mem, which, integrand, integral));
  MUST(CVodeB(mem, 0, CV_NORMAL));
  MUST(CVodeGetQuadB(mem, which, &t, integral));
  printf("{\"integral\": %.10g}\n", middleOf(integral));
  return 0;
}
