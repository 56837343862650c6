/* Sparse problems in which SUNDIALS' sum of two matrices takes a time that grows with the square of
 * their size: matrix_sums mass|diagonal [--cured]. The second is slow only in older releases, such
 * as 6.4.1. */
#include <arkode/arkode_arkstep.h>
#include <cvode/cvode.h>
#include <sunlinsol/sunlinsol_klu.h>

#include "ailments/ailment.h"

enum { N = 10000 };
static int is_cured;
static long calls;

/* Fills a tridiagonal matrix. A diagonal of 0 is stored only by the cured program. */
static int fill(SUNMatrix matrix, double below, double diagonal, double above) {
  const double entries[] = {below, diagonal, above};
  sunindextype count = 0;
  for (sunindextype row = 0; row < N; row++) {
    SM_INDEXPTRS_S(matrix)[row] = count;
    for (sunindextype column = row ? row - 1 : 0; column <= row + 1 && column < N; column++) {
      if (entries[column - row + 1] == 0 && !is_cured) continue;
      SM_INDEXVALS_S(matrix)[count] = column;
      SM_DATA_S(matrix)[count++] = entries[column - row + 1];
    }
  }
  SM_INDEXPTRS_S(matrix)[N] = count;
  return 0;
}

static int multiply(N_Vector state, N_Vector result, double below, double diagonal, double above) {
  const double* y = NV_DATA_S(state);
  calls++;
  for (int i = 0; i < N; i++) {
    NV_Ith_S(result, i) =
        (i ? below * y[i - 1] : 0) + diagonal * y[i] + (i + 1 < N ? above * y[i + 1] : 0);
  }
  return 0;
}

/* Heat conduction by finite elements. The cure forms the sum itself. */
static int heat(double t, N_Vector y, N_Vector f, void* data) { return multiply(y, f, 9, -18, 9); }

static int heatJacobian(double t, N_Vector y, N_Vector f, SUNMatrix result, void* data,
                        N_Vector work1, N_Vector work2, N_Vector work3) {
  return fill(result, 9, -18, 9);
}

static int heatMass(double t, SUNMatrix result, void* data, N_Vector work1, N_Vector work2,
                    N_Vector work3) {
  return fill(result, 1, 4, 1);
}

static int heatSystem(double t, N_Vector y, N_Vector f, SUNMatrix result, SUNMatrix mass,
                      int may_reuse, int* is_fresh, double gamma, void* data, N_Vector work1,
                      N_Vector work2, N_Vector work3) {
  *is_fresh = 1;
  return fill(result, 1 - 9 * gamma, 4 + 18 * gamma, 1 - 9 * gamma);
}

static int solveHeat(N_Vector state, SUNMatrix matrix, SUNContext context) {
  SUNMatrix mass = SUNMatClone(matrix);
  double t = 0;
  void* solver = ARKStepCreate(NULL, heat, 0, state, context);
  ARK(SStolerances)(solver, 1e-3, 1e-5);
  ARK(SetLinearSolver)(solver, SUNLinSol_KLU(state, matrix, context), matrix);
  ARK(SetJacFn)(solver, heatJacobian);
  ARK(SetMassLinearSolver)(solver, SUNLinSol_KLU(state, mass, context), mass, 0);
  ARK(SetMassFn)(solver, heatMass);
  if (is_cured) ARK(SetLinSysFn)(solver, heatSystem);
  return ARK(Evolve)(solver, 100, state, &t, ARK_NORMAL);
}

/* A wave travels, by central differences, which put nothing on the diagonal. */
static int wave(double t, N_Vector y, N_Vector f, void* data) { return multiply(y, f, 1, 0, -1); }

static int waveJacobian(double t, N_Vector y, N_Vector f, SUNMatrix result, void* data,
                        N_Vector work1, N_Vector work2, N_Vector work3) {
  return fill(result, 1, 0, -1);
}

static int solveWave(N_Vector state, SUNMatrix matrix, SUNContext context) {
  double t = 0;
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, wave, 0, state);
  CVodeSStolerances(solver, 1e-4, 1e-6);
  CVodeSetLinearSolver(solver, SUNLinSol_KLU(state, matrix, context), matrix);
  CVodeSetJacFn(solver, waveJacobian);
  return CVode(solver, 100, state, &t, CV_NORMAL);
}

int main(int argc, char** argv) {
  if (argc < 2) return 1;
  is_cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  N_Vector state = N_VNew_Serial(N, context);
  for (int i = 0; i < N; i++) NV_Ith_S(state, i) = exp(-pow((i - 1000) / 20.0, 2));
  SUNMatrix matrix = SUNSparseMatrix(N, N, 3 * N, CSR_MAT, context);
  const int flag = (strcmp(argv[1], "mass") == 0 ? solveHeat : solveWave)(state, matrix, context);
  printf("flag %d, calls %ld\n", flag, calls);
  return 0;
}
