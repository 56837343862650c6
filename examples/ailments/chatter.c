/* Five rooms in a row cool down; room 2 has a heater that is on whenever it is below 20 degrees.
 * Once the room reaches 20 it slides along that threshold, and the switch flips at every step.
 * Cure: smooth the switch over a tenth of a degree. */
#include <cvode/cvode.h>

#include "with_cvode.h"

enum { N = 5, HEATED = 2 };
static int cured;
static long calls;

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *room = N_VGetArrayPointer(state), *warming = N_VGetArrayPointer(slope);
  double outside = 8 + 3 * sin(t / 4);
  calls++;
  for (int i = 0; i < N; i++) {
    double left = i > 0 ? room[i - 1] : outside, right = i < N - 1 ? room[i + 1] : outside;
    warming[i] = 0.3 * (left - 2 * room[i] + right);
  }
  if (cured) {
    warming[HEATED] += 3 * (1 + tanh((20 - room[HEATED]) / 0.1));
  } else if (room[HEATED] < 20) {
    warming[HEATED] += 6;
  }
  return 0;
}

static int jacobian(double t, N_Vector state, N_Vector slope, SUNMatrix matrix, void* data,
                    N_Vector work1, N_Vector work2, N_Vector work3) {
  double shortfall = 20 - NV_Ith_S(state, HEATED);
  calls++;
  for (int i = 0; i < N; i++) SM_ELEMENT_D(matrix, i, i) = -0.6;
  for (int i = 1; i < N; i++) {
    SM_ELEMENT_D(matrix, i, i - 1) = 0.3;
    SM_ELEMENT_D(matrix, i - 1, i) = 0.3;
  }
  if (cured) SM_ELEMENT_D(matrix, HEATED, HEATED) -= 30 / pow(cosh(shortfall / 0.1), 2);
  return 0;
}

int main(int argc, char** argv) {
  cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  N_Vector state = N_VNew_Serial(N, context);
  N_VConst(20.2, state);
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-5, 1e-8);
  CVodeSetMaxNumSteps(solver, 2000000);
  useDenseSolver(solver, state);
  CVodeSetJacFn(solver, jacobian);
  double t;
  int flag = CVode(solver, 4, state, &t, CV_NORMAL);
  printAndFree(solver, context, flag, calls);
  return 0;
}
