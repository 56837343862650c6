/* A chain of first-order reactions, slow and fast in turn, with a feed that varies slowly.
 * The Jacobian function stores the transpose, so Newton's method converges only on short steps.
 * Cure: store d f[row] / d y[column] at (row, column). */
#include <cvode/cvode.h>

#include "with_cvode.h"

enum { N = 12 };
static int cured;
static long calls;

static double rate(int species) { return species % 2 ? 2000.0 * species : 1.0 + species; }

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *y = N_VGetArrayPointer(state), *dy = N_VGetArrayPointer(slope);
  calls++;
  dy[0] = 1 + 0.5 * sin(t) - rate(0) * y[0];
  for (int i = 1; i < N; i++) dy[i] = rate(i - 1) * y[i - 1] - rate(i) * y[i];
  return 0;
}

static int jacobian(double t, N_Vector state, N_Vector slope, SUNMatrix matrix, void* data,
                    N_Vector work1, N_Vector work2, N_Vector work3) {
  calls++;
  for (int i = 0; i < N; i++) SM_ELEMENT_D(matrix, i, i) = -rate(i);
  for (int i = 1; i < N; i++) {
    if (cured) {
      SM_ELEMENT_D(matrix, i, i - 1) = rate(i - 1);
    } else {
      SM_ELEMENT_D(matrix, i - 1, i) = rate(i - 1);
    }
  }
  return 0;
}

int main(int argc, char** argv) {
  cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  N_Vector state = N_VNew_Serial(N, context);
  N_VConst(0, state);
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-6, 1e-10);
  CVodeSetMaxNumSteps(solver, 2000000);
  useDenseSolver(solver, state);
  CVodeSetJacFn(solver, jacobian);
  double t;
  int flag = CVode(solver, 8, state, &t, CV_NORMAL);
  printAndFree(solver, context, flag, calls);
  return 0;
}
