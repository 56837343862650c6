/* ARKODE follows a reaction front across a plate of bilinear finite elements, with their mass
 * matrix.
 *
 * As it is, the program has band solvers with SUNDIALS' differences. With --tuned it has KLU for
 * both matrices, and forms Newton's matrix itself from an exact Jacobian. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <arkode/arkode_arkstep.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_klu.h>

enum { SIDE = 40, UNKNOWNS = SIDE * SIDE, STENCIL = 9, KLU_AMD = 0 };
static const double width = 1.0 / (SIDE + 1), diffusion = 0.05, growth = 20, end = 0.6;

/* Both matrices by columns, with one pattern. They are symmetric. */
static int starts[UNKNOWNS + 1], rows[STENCIL * UNKNOWNS];
static double masses[STENCIL * UNKNOWNS], stiffnesses[STENCIL * UNKNOWNS];

static void assemble(void) {
  int count = 0;
  for (int j = 0; j < UNKNOWNS; j++) {
    for (int k = 0; k < STENCIL; k++) {
      const int across = k % 3 - 1, along = k / 3 - 1;
      const int x = j % SIDE + across, y = j / SIDE + along;
      if (x < 0 || x >= SIDE || y < 0 || y >= SIDE) continue;
      rows[count] = y * SIDE + x;
      masses[count] = width * width * (across ? 1 : 4) * (along ? 1 : 4) / 36;
      stiffnesses[count] = diffusion * (across || along ? -1 : 8) / 3;
      count++;
    }
    starts[j + 1] = count;
  }
}

static int loads(double t, N_Vector state, N_Vector result, void* data) {
  (void)t, (void)data;
  const double* u = NV_DATA_S(state);
  for (int i = 0; i < UNKNOWNS; i++) {
    double sum = 0;
    for (int k = starts[i]; k < starts[i + 1]; k++) {
      const double value = u[rows[k]];
      sum += (masses[k] * growth * (1 - value) - stiffnesses[k]) * value;
    }
    NV_Ith_S(result, i) = sum;
  }
  return 0;
}

static void copyPattern(SUNMatrix matrix) {
  for (int j = 0; j <= UNKNOWNS; j++) SM_INDEXPTRS_S(matrix)[j] = starts[j];
  for (int k = 0; k < starts[UNKNOWNS]; k++) SM_INDEXVALS_S(matrix)[k] = rows[k];
}

static int mass(double t, SUNMatrix matrix, void* data, N_Vector work1, N_Vector work2,
                N_Vector work3) {
  (void)t, (void)data, (void)work1, (void)work2, (void)work3;
  if (SUNMatGetID(matrix) == SUNMATRIX_SPARSE) {
    copyPattern(matrix);
    memcpy(SM_DATA_S(matrix), masses, starts[UNKNOWNS] * sizeof *masses);
    return 0;
  }
  for (int j = 0; j < UNKNOWNS; j++) {
    for (int k = starts[j]; k < starts[j + 1]; k++) SM_ELEMENT_B(matrix, rows[k], j) = masses[k];
  }
  return 0;
}

static int newtonMatrix(double t, N_Vector state, N_Vector f, SUNMatrix matrix,
                        SUNMatrix mass_matrix, sunbooleantype may_reuse, sunbooleantype* is_fresh,
                        double gamma, void* data, N_Vector work1, N_Vector work2, N_Vector work3) {
  (void)t, (void)f, (void)mass_matrix, (void)may_reuse, (void)data;
  (void)work1, (void)work2, (void)work3;
  copyPattern(matrix);
  for (int j = 0; j < UNKNOWNS; j++) {
    const double slope = growth * (1 - 2 * NV_Ith_S(state, j));
    for (int k = starts[j]; k < starts[j + 1]; k++) {
      SM_DATA_S(matrix)[k] = masses[k] - gamma * (masses[k] * slope - stiffnesses[k]);
    }
  }
  *is_fresh = SUNTRUE;
  return 0;
}

static void useBands(void* mem, N_Vector u, SUNContext context) {
  SUNMatrix matrix = SUNBandMatrix(UNKNOWNS, SIDE + 1, SIDE + 1, context);
  SUNMatrix mass_matrix = SUNMatClone(matrix);
  ARKStepSetLinearSolver(mem, SUNLinSol_Band(u, matrix, context), matrix);
  ARKStepSetMassLinearSolver(mem, SUNLinSol_Band(u, mass_matrix, context), mass_matrix, SUNFALSE);
}

static SUNLinearSolver newKlu(N_Vector u, SUNMatrix matrix, SUNContext context) {
  SUNLinearSolver solver = SUNLinSol_KLU(u, matrix, context);
  SUNLinSol_KLUSetOrdering(solver, KLU_AMD);
  return solver;
}

static void useKlu(void* mem, N_Vector u, SUNContext context) {
  SUNMatrix matrix = SUNSparseMatrix(UNKNOWNS, UNKNOWNS, starts[UNKNOWNS], CSC_MAT, context);
  SUNMatrix mass_matrix = SUNMatClone(matrix);
  ARKStepSetLinearSolver(mem, newKlu(u, matrix, context), matrix);
  ARKStepSetLinSysFn(mem, newtonMatrix);
  ARKStepSetMassLinearSolver(mem, newKlu(u, mass_matrix, context), mass_matrix, SUNFALSE);
}

int main(int argc, char** argv) {
  const int is_tuned = argc > 1 && strcmp(argv[1], "--tuned") == 0;
  SUNContext context = NULL;
  SUNContext_Create(0, &context);
  assemble();
  N_Vector u = N_VNew_Serial(UNKNOWNS, context);
  for (int i = 0; i < UNKNOWNS; i++) {
    const int column = i % SIDE, row = i / SIDE;
    NV_Ith_S(u, i) = hypot(column * width - 0.3, row * width - 0.3) < 0.1 ? 1 : 0;
  }
  void* mem = ARKStepCreate(NULL, loads, 0, u, context);
  ARKStepSStolerances(mem, 1e-5, 1e-7);
  (is_tuned ? useKlu : useBands)(mem, u, context);
  ARKStepSetMassFn(mem, mass);
  double t = 0;
  if (ARKStepEvolve(mem, end, u, &t, ARK_NORMAL) < 0) return 1;
  printf("burnt %.5f\n", N_VL1Norm(u) * width * width);
  return 0;
}
