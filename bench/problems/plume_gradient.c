/* CVODES finds how much each place's first concentration adds to a decaying plume downwind, by one
 * forward and one backward run.
 *
 * As it is, the program has band solvers with SUNDIALS' differences. With --tuned it has KLU and
 * exact sparse Jacobians in both runs. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <cvodes/cvodes.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_klu.h>

enum { SIDE = 48, UNKNOWNS = SIDE * SIDE, STENCIL = 5, STEPS_TO_A_CHECKPOINT = 100, KLU_AMD = 0 };
static const double width = 1.0 / (SIDE + 1), diffusion = 0.25, wind = 1, decay = 5, end = 2;
static const double relative_tolerance = 1e-5, absolute_tolerance = 1e-10;

/* The weight of the neighbour on the left; with the wind reversed, of that on the right. */
static double weightOf(double velocity) { return (diffusion / width + velocity / 2) / width; }

static double transport(const double* u, int x, int y, double velocity) {
  const int i = y * SIDE + x;
  const double below = y > 0 ? u[i - SIDE] : 0, above = y < SIDE - 1 ? u[i + SIDE] : 0;
  const double left = x > 0 ? u[i - 1] : 0, right = x < SIDE - 1 ? u[i + 1] : 0;
  return weightOf(0) * (below + above - 4 * u[i]) + weightOf(velocity) * left +
         weightOf(-velocity) * right;
}

static int rates(double t, N_Vector state, N_Vector result, void* data) {
  (void)t, (void)data;
  const double* u = NV_DATA_S(state);
  for (int i = 0; i < UNKNOWNS; i++) {
    NV_Ith_S(result, i) = transport(u, i % SIDE, i / SIDE, wind) - decay * u[i] * u[i];
  }
  return 0;
}

static int adjointRates(double t, N_Vector state, N_Vector adjoint, N_Vector result, void* data) {
  (void)t, (void)data;
  const double *u = NV_DATA_S(state), *lambda = NV_DATA_S(adjoint);
  for (int i = 0; i < UNKNOWNS; i++) {
    NV_Ith_S(result, i) =
        2 * decay * u[i] * lambda[i] - transport(lambda, i % SIDE, i / SIDE, -wind);
  }
  return 0;
}

/* With the sign -1 it is the backward problem's: the negative transpose. */
static void fillJacobian(const double* u, double sign, SUNMatrix matrix) {
  int count = 0;
  for (int j = 0; j < UNKNOWNS; j++) {
    const int x = j % SIDE, y = j / SIDE;
    const int is_inside[STENCIL] = {y > 0, x > 0, 1, x < SIDE - 1, y < SIDE - 1};
    const int rows[STENCIL] = {j - SIDE, j - 1, j, j + 1, j + SIDE};
    const double entries[STENCIL] = {weightOf(0), weightOf(-sign * wind),
                                     -4 * weightOf(0) - 2 * decay * u[j], weightOf(sign * wind),
                                     weightOf(0)};
    for (int k = 0; k < STENCIL; k++) {
      if (!is_inside[k]) continue;
      SM_INDEXVALS_S(matrix)[count] = rows[k];
      SM_DATA_S(matrix)[count] = sign * entries[k];
      count++;
    }
    SM_INDEXPTRS_S(matrix)[j + 1] = count;
  }
}

static int jacobian(double t, N_Vector state, N_Vector f, SUNMatrix matrix, void* data,
                    N_Vector work1, N_Vector work2, N_Vector work3) {
  (void)t, (void)f, (void)data, (void)work1, (void)work2, (void)work3;
  fillJacobian(NV_DATA_S(state), 1, matrix);
  return 0;
}

static int adjointJacobian(double t, N_Vector state, N_Vector adjoint, N_Vector f, SUNMatrix matrix,
                           void* data, N_Vector work1, N_Vector work2, N_Vector work3) {
  (void)t, (void)adjoint, (void)f, (void)data, (void)work1, (void)work2, (void)work3;
  fillJacobian(NV_DATA_S(state), -1, matrix);
  return 0;
}

static SUNMatrix newMatrix(int is_tuned, SUNContext context) {
  if (!is_tuned) return SUNBandMatrix(UNKNOWNS, SIDE, SIDE, context);
  return SUNSparseMatrix(UNKNOWNS, UNKNOWNS, (sunindextype)STENCIL * UNKNOWNS, CSC_MAT, context);
}

static SUNLinearSolver newSolver(N_Vector u, SUNMatrix matrix, SUNContext context) {
  if (SUNMatGetID(matrix) == SUNMATRIX_BAND) return SUNLinSol_Band(u, matrix, context);
  SUNLinearSolver solver = SUNLinSol_KLU(u, matrix, context);
  SUNLinSol_KLUSetOrdering(solver, KLU_AMD);
  return solver;
}

static N_Vector newSpot(double centre, SUNContext context) {
  N_Vector spot = N_VNew_Serial(UNKNOWNS, context);
  for (int i = 0; i < UNKNOWNS; i++) {
    const int column = i % SIDE, row = i / SIDE;
    NV_Ith_S(spot, i) = hypot(column * width - centre, row * width - 0.5) < 0.1 ? 1 : 0;
  }
  return spot;
}

int main(int argc, char** argv) {
  const int is_tuned = argc > 1 && strcmp(argv[1], "--tuned") == 0;
  SUNContext context = NULL;
  SUNContext_Create(0, &context);
  N_Vector u = newSpot(0.25, context), adjoint = newSpot(0.75, context);
  SUNMatrix matrix = newMatrix(is_tuned, context), adjoint_matrix = newMatrix(is_tuned, context);
  void* mem = CVodeCreate(CV_BDF, context);
  CVodeInit(mem, rates, 0, u);
  CVodeSStolerances(mem, relative_tolerance, absolute_tolerance);
  CVodeSetLinearSolver(mem, newSolver(u, matrix, context), matrix);
  if (is_tuned) CVodeSetJacFn(mem, jacobian);
  CVodeAdjInit(mem, STEPS_TO_A_CHECKPOINT, CV_HERMITE);
  double t = 0;
  int checkpoints = 0, which = 0;
  if (CVodeF(mem, end, u, &t, CV_NORMAL, &checkpoints) < 0) return 1;

  CVodeCreateB(mem, CV_BDF, &which);
  CVodeInitB(mem, which, adjointRates, end, adjoint);
  CVodeSStolerancesB(mem, which, relative_tolerance, absolute_tolerance);
  CVodeSetLinearSolverB(mem, which, newSolver(u, adjoint_matrix, context), adjoint_matrix);
  if (is_tuned) CVodeSetJacFnB(mem, which, adjointJacobian);
  if (CVodeB(mem, 0, CV_NORMAL) < 0) return 1;
  CVodeGetB(mem, which, &t, adjoint);
  printf("largest derivative %.4e\n", N_VMaxNorm(adjoint));
  return 0;
}
