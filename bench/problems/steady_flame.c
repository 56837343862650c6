/* KINSOL follows the steady temperature of a burning plate in a wind, as its heat release grows.
 *
 * As it is, the program has a band solver with SUNDIALS' differences. With --tuned it has KLU, an
 * exact sparse Jacobian, and keeps its factors from one solve to the next. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <kinsol/kinsol.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_klu.h>

enum { SIDE = 64, UNKNOWNS = SIDE * SIDE, STENCIL = 5, SOLVES = 8, KLU_AMD = 0 };
static const double width = 1.0 / (SIDE + 1), wind = 10, most_release = 9;

/* The weights of the neighbours below, left, right and above, times the square of the width. */
static double weightOf(int neighbour) {
  return neighbour == 1 ? 1 + wind * width / 2 : neighbour == 2 ? 1 - wind * width / 2 : 1;
}

static int balance(N_Vector temperature, N_Vector residual, void* data) {
  const double *u = NV_DATA_S(temperature), release = *(double*)data * width * width;
  for (int y = 0; y < SIDE; y++) {
    for (int x = 0; x < SIDE; x++) {
      const int i = y * SIDE + x;
      const double below = y > 0 ? u[i - SIDE] : 0, above = y < SIDE - 1 ? u[i + SIDE] : 0;
      const double left = x > 0 ? u[i - 1] : 0, right = x < SIDE - 1 ? u[i + 1] : 0;
      NV_Ith_S(residual, i) =
          below + weightOf(1) * left + weightOf(2) * right + above - 4 * u[i] + release * exp(u[i]);
    }
  }
  return 0;
}

static int jacobian(N_Vector temperature, N_Vector residual, SUNMatrix matrix, void* data,
                    N_Vector work1, N_Vector work2) {
  (void)residual, (void)work1, (void)work2;
  const double *u = NV_DATA_S(temperature), release = *(double*)data * width * width;
  int count = 0;
  for (int j = 0; j < UNKNOWNS; j++) {
    const int x = j % SIDE, y = j / SIDE;
    const int is_inside[STENCIL] = {y > 0, x > 0, 1, x < SIDE - 1, y < SIDE - 1};
    const int rows[STENCIL] = {j - SIDE, j - 1, j, j + 1, j + SIDE};
    const double entries[STENCIL] = {1, weightOf(2), release * exp(u[j]) - 4, weightOf(1), 1};
    SM_INDEXPTRS_S(matrix)[j] = count;
    for (int k = 0; k < STENCIL; k++) {
      if (!is_inside[k]) continue;
      SM_INDEXVALS_S(matrix)[count] = rows[k];
      SM_DATA_S(matrix)[count] = entries[k];
      count++;
    }
  }
  SM_INDEXPTRS_S(matrix)[UNKNOWNS] = count;
  return 0;
}

static void useBand(void* mem, N_Vector u, SUNContext context) {
  SUNMatrix matrix = SUNBandMatrix(UNKNOWNS, SIDE, SIDE, context);
  KINSetLinearSolver(mem, SUNLinSol_Band(u, matrix, context), matrix);
}

static void useKlu(void* mem, N_Vector u, SUNContext context) {
  SUNMatrix matrix =
      SUNSparseMatrix(UNKNOWNS, UNKNOWNS, (sunindextype)STENCIL * UNKNOWNS, CSC_MAT, context);
  SUNLinearSolver solver = SUNLinSol_KLU(u, matrix, context);
  SUNLinSol_KLUSetOrdering(solver, KLU_AMD);
  KINSetLinearSolver(mem, solver, matrix);
  KINSetJacFn(mem, jacobian);
}

int main(int argc, char** argv) {
  const int is_tuned = argc > 1 && strcmp(argv[1], "--tuned") == 0;
  SUNContext context = NULL;
  SUNContext_Create(0, &context);
  N_Vector u = N_VNew_Serial(UNKNOWNS, context), ones = N_VClone(u);
  N_VConst(0, u);
  N_VConst(1, ones);
  double release = 0;
  void* mem = KINCreate(context);
  KINInit(mem, balance, u);
  KINSetUserData(mem, &release);
  KINSetFuncNormTol(mem, 1e-10);
  KINSetMaxNewtonStep(mem, 1e3);
  (is_tuned ? useKlu : useBand)(mem, u, context);
  for (int i = 1; i <= SOLVES; i++) {
    release = most_release * i / SOLVES;
    if (KINSol(mem, u, KIN_NONE, ones, ones) < 0) return 1;
    if (is_tuned) KINSetNoInitSetup(mem, SUNTRUE);
  }
  printf("hottest %.7f\n", N_VMaxNorm(u));
  return 0;
}
