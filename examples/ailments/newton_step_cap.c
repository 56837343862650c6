/* The steady temperature of a heated plate that radiates, in kelvin, from a first guess of zero.
 * KINSOL derives its longest Newton step from the guess, which gives a length of 1, and gives up
 * after five such steps towards a far solution. Cure: KINSetMaxNewtonStep. */
#include <kinsol/kinsol.h>
#include <sunlinsol/sunlinsol_band.h>

#include "ailment.h"

enum { SIDE = 100, N = SIDE * SIDE };
static const double edge = 300, heating = 0.1, radiation = 1e-12;
static long calls;

static int residual(N_Vector state, N_Vector imbalance, void* data) {
  double *u = N_VGetArrayPointer(state), *r = N_VGetArrayPointer(imbalance);
  calls++;
  for (int i = 0; i < N; i++) {
    int row = i / SIDE, column = i % SIDE;
    double around = (row > 0 ? u[i - SIDE] : edge) + (row < SIDE - 1 ? u[i + SIDE] : edge) +
                    (column > 0 ? u[i - 1] : edge) + (column < SIDE - 1 ? u[i + 1] : edge);
    r[i] = around - 4 * u[i] + heating - radiation * u[i] * u[i] * u[i] * u[i];
  }
  return 0;
}

int main(int argc, char** argv) {
  int cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  N_Vector state = N_VNew_Serial(N, context), scale = N_VClone(state);
  N_VConst(0, state);
  N_VConst(1, scale);
  void* solver = KINCreate(context);
  KINInit(solver, residual, state);
  SUNMatrix matrix = SUNBandMatrix(N, SIDE, SIDE, context);
  SUNLinearSolver linear = SUNLinSol_Band(state, matrix, context);
  KINSetLinearSolver(solver, linear, matrix);
  if (cured) KINSetMaxNewtonStep(solver, 1e6);
  int flag = KINSol(solver, state, KIN_NONE, scale, scale);
  long iterations;
  KINGetNumNonlinSolvIters(solver, &iterations);
  printf("flag %d, iterations %ld, calls %ld\n", flag, iterations, calls);
  KINFree(&solver);
  SUNContext_Free(&context);
  return 0;
}
