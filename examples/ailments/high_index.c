/* A pendulum in Cartesian coordinates, released from many angles. The rod's length as a constraint
 * makes a system of index 3, on which IDA fails. Cure: differentiate the constraint twice, which
 * gives an equation for the rod's tension and a system of index 1. */
#include <ida/ida.h>
#include <sunlinsol/sunlinsol_dense.h>

#include "ailment.h"

enum { X, Y, VX, VY, TENSION, N, RELEASES = 100 };
static const double gravity = 9.81;
static int cured;
static long calls, total_steps;

static int residual(double t, N_Vector state, N_Vector slope, N_Vector imbalance, void* data) {
  double *y = N_VGetArrayPointer(state), *dy = N_VGetArrayPointer(slope);
  double *r = N_VGetArrayPointer(imbalance), length_squared = y[X] * y[X] + y[Y] * y[Y];
  calls++;
  r[X] = dy[X] - y[VX];
  r[Y] = dy[Y] - y[VY];
  r[VX] = dy[VX] + y[TENSION] * y[X];
  r[VY] = dy[VY] + y[TENSION] * y[Y] + gravity;
  r[TENSION] = cured ? y[VX] * y[VX] + y[VY] * y[VY] - gravity * y[Y] - y[TENSION] * length_squared
                     : length_squared - 1;
  return 0;
}

static int swing(double angle, SUNContext context) {
  double x = sin(angle), y = -cos(angle), tension = -gravity * y, t;
  double start[N] = {x, y, 0, 0, tension}, rates[N] = {0, 0, -tension * x, -tension * y - gravity};
  N_Vector state = N_VMake_Serial(N, start, context), slope = N_VMake_Serial(N, rates, context);
  void* solver = IDACreate(context);
  IDAInit(solver, residual, 0, state, slope);
  IDASStolerances(solver, 1e-6, 1e-6);
  SUNMatrix matrix = SUNDenseMatrix(N, N, context);
  SUNLinearSolver linear = SUNLinSol_Dense(state, matrix, context);
  IDASetLinearSolver(solver, linear, matrix);
  int flag = IDASolve(solver, 1, &t, state, slope, IDA_NORMAL);
  long steps;
  IDAGetNumSteps(solver, &steps);
  total_steps += steps;
  IDAFree(&solver);
  SUNLinSolFree(linear);
  SUNMatDestroy(matrix);
  N_VDestroy(state);
  N_VDestroy(slope);
  return flag;
}

int main(int argc, char** argv) {
  cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  int flag = 0; /* the worst of all releases */
  for (int i = 0; i < RELEASES; i++)
    flag = (int)fmin(flag, swing(0.5 + 1.0 * i / RELEASES, context));
  printf("flag %d, steps %ld, calls %ld\n", flag, total_steps, calls);
  SUNContext_Free(&context);
  return 0;
}
