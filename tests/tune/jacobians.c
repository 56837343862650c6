/* A chain of reactions with a Jacobian: jacobians PACKAGE FORM FLAW [SIZE].
 *
 * FORM is dense, band, sparse or product. FLAW is none, sign (of the entry in row 4 and column 3),
 * transposed, kink or approximate. It prints its result in full, and then the number of its
 * function's calls. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <kinsol/kinsol.h>
#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_klu.h>
#include <sunlinsol/sunlinsol_spgmr.h>
#include <sunmatrix/sunmatrix_sparse.h>

#include "integrator.h"

static const char *form, *flaw;
static int size = 8;
static long function_calls;
static const double backflow = 0.01;

static int has(const char* name) { return strcmp(flaw, name) == 0 || strcmp(form, name) == 0; }

static double rateOf(int i) { return i % 2 ? 2000 : 3; }

/* With a kink, every species starts on it. */
static double outflow(double y) { return has("kink") ? fmax(y, 0) : y + y * y; }

static double outflowSlope(double y) { return has("kink") ? y > 0 : 1 + 2 * y; }

static int reactions(sunrealtype t, N_Vector state, N_Vector rate, void* data) {
  (void)data;
  const sunrealtype* y = NV_DATA_S(state);
  function_calls++;
  for (int i = 0; i < size; i++) {
    NV_Ith_S(rate, i) = (i ? rateOf(i - 1) * outflow(y[i - 1]) : 1 + 0.5 * sin(t)) -
                        rateOf(i) * outflow(y[i]) + (i + 1 < size ? backflow * y[i + 1] : 0);
  }
  return 0;
}

static double trueEntry(N_Vector y, int row, int column) {
  if (column > row) return backflow;
  return (row == column ? -1 : 1) * rateOf(column) * outflowSlope(NV_Ith_S(y, column));
}

/* Of shift * I + slope * J, within one of the diagonal. */
static double entry(N_Vector y, int row, int column, double shift, double slope) {
  double value = has("transposed") ? trueEntry(y, column, row) : trueEntry(y, row, column);
  if (has("sign") && row == 4 && column == 3) value = -value;
  if (has("approximate") && column > row) value = 0;
  return (row == column ? shift : 0) + slope * value;
}

static int fill(SUNMatrix matrix, N_Vector y, double shift, double slope) {
  int count = 0;
  for (int column = 0; column < size; column++) {
    for (int row = column ? column - 1 : 0; row <= column + 1 && row < size; row++) {
      const double value = entry(y, row, column, shift, slope);
      if (has("dense")) SM_ELEMENT_D(matrix, row, column) = value;
      if (has("band")) SM_ELEMENT_B(matrix, row, column) = value;
      if (!has("sparse")) continue;
      SM_INDEXVALS_S(matrix)[count] = row;
      SM_DATA_S(matrix)[count++] = value;
      SM_INDEXPTRS_S(matrix)[column + 1] = count;
    }
  }
  return 0;
}

static int multiply(N_Vector v, N_Vector product, N_Vector y, double shift, double slope) {
  for (int row = 0; row < size; row++) {
    NV_Ith_S(product, row) = 0;
    for (int column = row ? row - 1 : 0; column <= row + 1 && column < size; column++)
      NV_Ith_S(product, row) += entry(y, row, column, shift, slope) * NV_Ith_S(v, column);
  }
  return 0;
}

static int odeJacobian(sunrealtype t, N_Vector y, N_Vector f, SUNMatrix matrix, void* data,
                       N_Vector a, N_Vector b, N_Vector c) {
  (void)t, (void)f, (void)data, (void)a, (void)b, (void)c;
  return fill(matrix, y, 0, 1);
}

static int daeJacobian(sunrealtype t, sunrealtype cj, N_Vector y, N_Vector yp, N_Vector f,
                       SUNMatrix matrix, void* data, N_Vector a, N_Vector b, N_Vector c) {
  (void)t, (void)yp, (void)f, (void)data, (void)a, (void)b, (void)c;
  return fill(matrix, y, cj, -1);
}

static int systemJacobian(N_Vector y, N_Vector f, SUNMatrix matrix, void* data, N_Vector a,
                          N_Vector b) {
  (void)f, (void)data, (void)a, (void)b;
  return fill(matrix, y, 0, 1);
}

static int odeProduct(N_Vector v, N_Vector product, sunrealtype t, N_Vector y, N_Vector f,
                      void* data, N_Vector a) {
  (void)t, (void)f, (void)data, (void)a;
  return multiply(v, product, y, 0, 1);
}

static int daeProduct(sunrealtype t, N_Vector y, N_Vector yp, N_Vector f, N_Vector v,
                      N_Vector product, sunrealtype cj, void* data, N_Vector a, N_Vector b) {
  (void)t, (void)yp, (void)f, (void)data, (void)a, (void)b;
  return multiply(v, product, y, cj, -1);
}

static int systemProduct(N_Vector v, N_Vector product, N_Vector y, int* is_new, void* data) {
  (void)is_new, (void)data;
  return multiply(v, product, y, 0, 1);
}

static int steadyState(N_Vector y, N_Vector rate, void* data) {
  return reactions(0, y, rate, data);
}

static void makeSolver(Integrator* model) {
  if (has("dense")) {
    model->matrix = SUNDenseMatrix(size, size, model->context);
    model->linear_solver = SUNLinSol_Dense(model->y, model->matrix, model->context);
  } else if (has("band")) {
    model->matrix = SUNBandMatrix(size, 1, 1, model->context);
    model->linear_solver = SUNLinSol_Band(model->y, model->matrix, model->context);
  } else if (has("sparse")) {
    model->matrix = SUNSparseMatrix(size, size, 3 * size, CSC_MAT, model->context);
    model->linear_solver = SUNLinSol_KLU(model->y, model->matrix, model->context);
  } else {
    model->linear_solver = SUNLinSol_SPGMR(model->y, SUN_PREC_NONE, size, model->context);
  }
}

/* With a wrong Jacobian it may well fail. */
static void findSteadyState(Integrator* model) {
  void* mem = KINCreate(model->context);
  must(KINInit(mem, steadyState, model->y));
  must(KINSetLinearSolver(mem, model->linear_solver, model->matrix));
  must(model->matrix ? KINSetJacFn(mem, systemJacobian) : KINSetJacTimesVecFn(mem, systemProduct));
  must(KINSetMaxSetupCalls(mem, 1));
  N_VConst(1, model->yp);
  KINSol(mem, model->y, KIN_NONE, model->yp, model->yp);
  KINFree(&mem);
}

static void integrate(Integrator* model) {
  startIntegrator(model);
  attachSolver(model);
  void* mem = model->mem;
  if (model->package == WITH_IDA) {
    must(model->matrix ? IDASetJacFn(mem, daeJacobian) : IDASetJacTimes(mem, NULL, daeProduct));
  } else if (model->package == WITH_ARKODE) {
    must(model->matrix ? ARK(SetJacFn)(mem, odeJacobian) : ARK(SetJacTimes)(mem, NULL, odeProduct));
  } else {
    must(model->matrix ? CVodeSetJacFn(mem, odeJacobian) : CVodeSetJacTimes(mem, NULL, odeProduct));
  }
  must(CALL(model, SStolerances, 1e-6, 1e-10));
  must(CALL(model, SetMaxNumSteps, 1000000));
  advance(model, 3, CV_NORMAL);
}

int main(int argc, char** argv) {
  if (argc < 4) return 2;
  form = argv[2];
  flaw = argv[3];
  if (argc > 4) size = (int)strtol(argv[4], NULL, 10);
  Integrator model;
  createIntegrator(&model, argv[1], reactions, size);
  const int is_system = strcmp(argv[1], "kinsol") == 0;
  N_VConst(is_system ? 0.1 : 0, model.y);
  makeSolver(&model);
  (is_system ? findSteadyState : integrate)(&model);
  for (int i = 0; i < size; i++) printf("%a ", (double)NV_Ith_S(model.y, i));
  printf("\n%ld\n", function_calls);
  freeIntegrator(&model);
  return 0;
}
