/* Operator splitting: a new integrator for each cell, and one short solve with it.
 *
 * Usage: cells [tailored]
 * The tailored variant has its Jacobian by hand, and KLU with AMD. The other has the dense solver.
 * Both print the CPU seconds for a cell in each batch. */
#include <stdio.h>

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_klu.h>

#include "cpu_time.h"

enum { UNKNOWNS = 48, BATCHES = 21, CELLS_IN_A_BATCH = 25, KLU_AMD = 0 };
static const sunrealtype diffusion = 1e4;

static int around(int i) { return (i + UNKNOWNS) % UNKNOWNS; }

static int rates(sunrealtype t, N_Vector y, N_Vector ydot, void* data) {
  (void)t, (void)data;
  const sunrealtype* u = NV_DATA_S(y);
  for (int i = 0; i < UNKNOWNS; i++) {
    NV_Ith_S(ydot, i) =
        diffusion * (u[around(i + 1)] - 2 * u[i] + u[around(i - 1)]) - (i % 7) * u[i] * u[i];
  }
  return 0;
}

static int jacobian(sunrealtype t, N_Vector y, N_Vector f, SUNMatrix matrix, void* data,
                    N_Vector work1, N_Vector work2, N_Vector work3) {
  (void)t, (void)f, (void)data, (void)work1, (void)work2, (void)work3;
  int k = 0;
  for (int j = 0; j < UNKNOWNS; j++) {
    const int lowest = j == 0 ? 1 : j == UNKNOWNS - 1 ? 2 : 0; /* the rows must ascend */
    for (int place = 0; place < 3; place++, k++) {
      const int i = around(j - 1 + (lowest + place) % 3);
      SM_INDEXVALS_S(matrix)[k] = i;
      SM_DATA_S(matrix)[k] = i == j ? -2 * (diffusion + (j % 7) * NV_Ith_S(y, j)) : diffusion;
    }
    SM_INDEXPTRS_S(matrix)[j + 1] = k;
  }
  return 0;
}

static int solveCell(N_Vector y, int is_tailored, SUNContext context) {
  void* mem = CVodeCreate(CV_BDF, context);
  CVodeInit(mem, rates, 0, y);
  CVodeSStolerances(mem, 1e-4, 1e-8);
  SUNMatrix matrix = is_tailored
                         ? SUNSparseMatrix(UNKNOWNS, UNKNOWNS, 3L * UNKNOWNS, CSC_MAT, context)
                         : SUNDenseMatrix(UNKNOWNS, UNKNOWNS, context);
  SUNLinearSolver solver = (is_tailored ? SUNLinSol_KLU : SUNLinSol_Dense)(y, matrix, context);
  CVodeSetLinearSolver(mem, solver, matrix);
  if (is_tailored) {
    SUNLinSol_KLUSetOrdering(solver, KLU_AMD);
    CVodeSetJacFn(mem, jacobian);
  }
  sunrealtype t = 0;
  const int flag = CVode(mem, 0.1, y, &t, CV_NORMAL);
  CVodeFree(&mem);
  SUNLinSolFree(solver);
  SUNMatDestroy(matrix);
  return flag;
}

int main(int argc, char** argv) {
  (void)argv;
  SUNContext context = NULL;
  SUNContext_Create(0, &context);
  N_Vector y = N_VNew_Serial(UNKNOWNS, context);
  for (int batch = 0; batch < BATCHES; batch++) {
    const double start = cpuSeconds();
    for (int cell = 0; cell < CELLS_IN_A_BATCH; cell++) {
      N_VConst(1 + 1e-4 * (batch * CELLS_IN_A_BATCH + cell), y);
      if (solveCell(y, argc > 1, context) < 0) return 1;
    }
    printf("%.4g\n", (cpuSeconds() - start) / CELLS_IN_A_BATCH);
  }
  N_VDestroy(y);
  SUNContext_Free(&context);
  return 0;
}
