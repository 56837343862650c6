/* A stiff chain in which each link also feels the sum of all, so that its Jacobian is dense.
 *
 * Usage: crowd [JUMP]   At half time, every other link becomes JUMP times as stiff. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_spgmr.h>

enum { LINKS = 600, END = 10 };

static long evaluations;
static double jump = 1;

/* The solution is 2 + sin(t) in each link. */
static int rates(double t, N_Vector y, N_Vector ydot, void* data) {
  const double* u = N_VGetArrayPointer(y);
  double* rate = N_VGetArrayPointer(ydot);
  const double truth = 2 + sin(t), slope = cos(t);
  double offset = 0;
  for (int i = 0; i < LINKS; i++) offset += (u[i] - truth) / LINKS;
  for (int i = 0; i < LINKS; i++) {
    const double stiffness = (1 + i * i) * (i % 2 && 2 * t > END ? jump : 1);
    rate[i] = slope - stiffness * (u[i] - truth) + (i ? u[i - 1] - truth : 0) - 0.1 * offset;
  }
  evaluations++;
  return 0;
}

int main(int argc, char** argv) {
  if (argc > 1) jump = strtod(argv[1], NULL);
  SUNContext context = NULL;
  SUNContext_Create(0, &context);
  N_Vector y = N_VNew_Serial(LINKS, context);
  N_VConst(2, y);
  void* mem = CVodeCreate(CV_BDF, context);
  CVodeInit(mem, rates, 0, y);
  CVodeSStolerances(mem, 1e-9, 1e-9);
  CVodeSetMaxNumSteps(mem, 2000);
  CVodeSetLinearSolver(mem, SUNLinSol_SPGMR(y, SUN_PREC_NONE, 0, context), NULL);
  double t = 0;
  long steps = 0;
  if (CVode(mem, END, y, &t, CV_NORMAL) < 0) return 1;
  CVodeGetNumSteps(mem, &steps);
  N_VAddConst(y, -2 - sin(END), y);
  printf("{\"error\":%.3g,\"evaluations\":%ld,\"steps\":%ld}\n", N_VMaxNorm(y), evaluations, steps);
  return 0;
}
