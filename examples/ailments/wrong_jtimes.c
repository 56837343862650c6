/* A dye diffuses along a channel and exchanges quickly with the wall; GMRES solves the systems.
 * The Jacobian-vector product lacks the exchange term, so only short steps converge.
 * Cure: add the missing term to the product. */
#include <cvode/cvode.h>
#include <sunlinsol/sunlinsol_spgmr.h>

#include "with_cvode.h"

enum { N = 60 };
static const double diffusion = 2, exchange = 2000;
static int cured;
static long calls;

static double curvature(const double* u, int i) {
  return u[i > 0 ? i - 1 : i] - 2 * u[i] + u[i < N - 1 ? i + 1 : i];
}

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *u = N_VGetArrayPointer(state), *du = N_VGetArrayPointer(slope);
  double wall_gradient = 0.5 * sin(t) / N;
  calls++;
  for (int i = 0; i < N; i++)
    du[i] = diffusion * curvature(u, i) + exchange * (1 + wall_gradient * i - u[i]);
  return 0;
}

static int jacobian_times(N_Vector direction, N_Vector product, double t, N_Vector state,
                          N_Vector slope, void* data, N_Vector work) {
  double *v = N_VGetArrayPointer(direction), *jv = N_VGetArrayPointer(product);
  calls++;
  for (int i = 0; i < N; i++) jv[i] = diffusion * curvature(v, i) - (cured ? exchange * v[i] : 0);
  return 0;
}

int main(int argc, char** argv) {
  cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  N_Vector state = N_VNew_Serial(N, context);
  N_VConst(1, state);
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-6, 1e-9);
  CVodeSetMaxNumSteps(solver, 2000000);
  SUNLinearSolver linear = SUNLinSol_SPGMR(state, SUN_PREC_NONE, 0, context);
  CVodeSetLinearSolver(solver, linear, NULL);
  CVodeSetJacTimes(solver, NULL, jacobian_times);
  double t;
  int flag = CVode(solver, 20, state, &t, CV_NORMAL);
  printAndFree(solver, context, flag, calls);
  return 0;
}
