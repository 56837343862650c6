/* A steam main feeds a line of throttles and a turbine of a gigawatt, all in SI units. The
 * residuals differ by eleven orders of magnitude, so the line search heeds only the largest and
 * creeps until the iterations run out. Cure: scale each residual by its nominal size. */
#include <kinsol/kinsol.h>
#include <sunlinsol/sunlinsol_dense.h>

#include "ailment.h"

enum { THROTTLES = 8, FLOW = THROTTLES, ADMITTANCE, N };
static const double supply = 1.6e7, demand = 1e9;
static long calls;

static int residual(N_Vector state, N_Vector imbalance, void* data) {
  double *y = N_VGetArrayPointer(state), *r = N_VGetArrayPointer(imbalance), before = supply;
  calls++;
  for (int i = 0; i < THROTTLES; i++) {
    r[i] = before * before - y[i] * y[i] - (2 + i) * 1e6 * y[FLOW] * y[FLOW];
    before = y[i];
  }
  r[FLOW] = y[FLOW] - y[ADMITTANCE] * before;
  r[ADMITTANCE] = y[FLOW] * 1.7e6 * (1 - pow(5e3 / before, 0.2)) - demand;
  return 0;
}

int main(int argc, char** argv) {
  int cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  N_Vector state = N_VNew_Serial(N, context), scale = N_VClone(state), weight = N_VClone(state);
  N_VConst(supply, state);
  NV_Ith_S(state, FLOW) = 1;
  NV_Ith_S(state, ADMITTANCE) = 1e-6;
  N_VInv(state, scale);
  N_VConst(cured ? 1 / (supply * supply) : 1, weight);
  if (cured) {
    NV_Ith_S(weight, FLOW) = 1 / 700.0;
    NV_Ith_S(weight, ADMITTANCE) = 1 / demand;
  }
  void* solver = KINCreate(context);
  KINInit(solver, residual, state);
  SUNMatrix matrix = SUNDenseMatrix(N, N, context);
  KINSetLinearSolver(solver, SUNLinSol_Dense(state, matrix, context), matrix);
  int flag = KINSol(solver, state, KIN_LINESEARCH, scale, weight);
  long iterations;
  KINGetNumNonlinSolvIters(solver, &iterations);
  printf("flag %d, steps %ld, calls %ld\n", flag, iterations, calls);
  KINFree(&solver);
  SUNContext_Free(&context);
  return 0;
}
