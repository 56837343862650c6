/* A rod whose first cell also follows a weighted mean of all cells, which is one full row.
 *
 * Usage: full_row CELLS even|uneven|none [OUTPUTS]
 * The rod is heated in cycles if there is more than one output. Built with READS_JACOBIAN, it has a
 * dense solver and prints an entry of that row. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_spgmr.h>

static long cells, evaluations;
static int has_row, is_uneven, is_heated;

static int rates(double t, N_Vector y, N_Vector ydot, void* data) {
  (void)data;
  const double* u = N_VGetArrayPointer(y);
  double* rate = N_VGetArrayPointer(ydot);
  const double heat = is_heated ? 1 + sin(10 * t) : 0;
  double sum = 0;
  for (long i = 0; i < cells; i++) {
    const double left = i > 0 ? u[i - 1] : 0, right = i < cells - 1 ? u[i + 1] : 0;
    rate[i] = 5 * (left - 2 * u[i] + right) - u[i] * u[i] + heat;
    sum += is_uneven ? (double)(i * i % 7) * u[i] : u[i];
  }
  if (has_row) rate[0] += sum / (double)cells - u[0];
  evaluations++;
  return 0;
}

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  cells = strtol(argv[1], NULL, 10);
  has_row = strcmp(argv[2], "none") != 0;
  is_uneven = strcmp(argv[2], "uneven") == 0;
  const long outputs = argc > 3 ? strtol(argv[3], NULL, 10) : 1;
  is_heated = outputs > 1;

  SUNContext context = NULL;
  SUNContext_Create(0, &context);
  N_Vector y = N_VNew_Serial((sunindextype)cells, context);
  N_VConst(1, y);
  void* mem = CVodeCreate(CV_BDF, context);
  CVodeInit(mem, rates, 0, y);
  CVodeSStolerances(mem, 1e-4, 1e-6);
#ifdef READS_JACOBIAN
  SUNMatrix matrix = SUNDenseMatrix((sunindextype)cells, (sunindextype)cells, context);
  CVodeSetLinearSolver(mem, SUNLinSol_Dense(y, matrix, context), matrix);
#else
  CVodeSetLinearSolver(mem, SUNLinSol_SPGMR(y, SUN_PREC_NONE, 0, context), NULL);
#endif
  double t = 0;
  for (long output = 1; output <= outputs; output++) {
    if (CVode(mem, (double)output, y, &t, CV_NORMAL) < 0) return 1;
  }
#ifdef READS_JACOBIAN
  if (CVodeGetJac(mem, &matrix) < 0) return 1;
  printf("{\"entry\":%.6g}\n", SM_ELEMENT_D(matrix, 0, cells / 2));
#endif
  printf("{\"first\":%.6g,\"evaluations\":%ld}\n", N_VGetArrayPointer(y)[0], evaluations);
  return 0;
}
