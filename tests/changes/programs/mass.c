/* mass FORM [HABIT]...: heat in a plate, M(t) y' = f(t, y), which prints its last state.
 *
 * FORM is how it gives M: dense, band, columns, rows, product, or wrapped for a matrix that is not
 * SUNDIALS' own. M couples diagonal neighbours and f does not, so neither pattern holds the other.
 * Built with DRIVER, it offers its callbacks to a choice. */
#include <sunlinsol/sunlinsol_spgmr.h>
#include <sunmatrix/sunmatrix_sparse.h>
#ifdef WITH_KLU
#include <sunlinsol/sunlinsol_klu.h>
#endif

#include "model.h"

#ifdef DRIVER
#include <suntimer/choice.h>
#endif

enum { SIDE = 6, N = SIDE * SIDE, WIDTH = 2 * SIDE + 1 };
static const double middle = 0.25, end = 0.5;
static char** words;
static const char* form;
static double density = 1;   /* the user data */
static double product_time;  /* from the set-up of the products */
static double row_scales[N]; /* of both sides of each equation */
static int is_linear, varies, grows, is_dependent;
static int is_explicit; /* it then sets no stop time, and its products need no set-up */
static long mass_calls;

static int has(const char* habit) {
  for (char** word = words; *word; word++) {
    if (is(*word, habit)) return 1;
  }
  return 0;
}

static double massEntry(int i, int j, double t, const void* data) {
  const int across = j % SIDE - i % SIDE, along = j / SIDE - i / SIDE;
  double entry = i == j ? 1 + varies * sin(9 * t + i) / 3 : 0;
  if (across == along && abs(along) == 1 && !is_dependent) entry = along > 0 ? 0.25 : 0.15;
  if (grows && across == 0 && along == 2) entry = fmax(0, t - middle);
  if (is_dependent && i / 2 == j / 2) entry = i == j ? 1 : 0.99;
  return *(const double*)data * row_scales[i] * entry;
}

static int rates(double t, N_Vector y, N_Vector f, void* data) {
  const double* u = NV_DATA_S(y);
  for (int i = 0; i < N; i++) {
    const double around = (i % SIDE ? u[i - 1] : 0) + ((i + 1) % SIDE ? u[i + 1] : 0) +
                          (i >= SIDE ? u[i - SIDE] : 0) + (i + SIDE < N ? u[i + SIDE] : 0);
    const double loss = is_linear ? u[i] : u[i] * u[i] * u[i];
    NV_Ith_S(f, i) = row_scales[i] * (5 * (around - 4 * u[i]) - loss + 5 * cos(7 * t + i));
  }
  return 0;
}

/* A rough one, of the diagonal only. */
static int jacobian(double t, N_Vector y, N_Vector f, SUNMatrix matrix, void* data, N_Vector work1,
                    N_Vector work2, N_Vector work3) {
  for (int i = 0; i < N; i++) {
    if (SUNMatGetID(matrix) == SUNMATRIX_DENSE) {
      SM_ELEMENT_D(matrix, i, i) = -21 * row_scales[i];
      continue;
    }
    SM_INDEXPTRS_S(matrix)[i + 1] = i + 1;
    SM_INDEXVALS_S(matrix)[i] = i;
    SM_DATA_S(matrix)[i] = -21 * row_scales[i];
  }
  return 0;
}

static int mass(double t, SUNMatrix matrix, void* data, N_Vector work1, N_Vector work2,
                N_Vector work3) {
  const int by_rows = is(form, "rows"), is_sparse = by_rows || is(form, "columns");
  const int is_band = is(form, "band");
  int count = 0;
  mass_calls++;
  for (int j = 0; j < N; j++) {
    for (int i = 0; i < N; i++) {
      const double entry = by_rows ? massEntry(j, i, t, data) : massEntry(i, j, t, data);
      if (entry == 0) continue;
      if (is_sparse) {
        SM_INDEXVALS_S(matrix)[count] = i;
        SM_DATA_S(matrix)[count++] = entry;
      } else if (is_band) {
        SM_ELEMENT_B(matrix, i, j) = entry;
      } else {
        SM_ELEMENT_D(matrix, i, j) = entry;
      }
    }
    if (is_sparse) SM_INDEXPTRS_S(matrix)[j + 1] = count;
  }
  return 0;
}

static int setUpProducts(double t, void* data) {
  product_time = t;
  return 0;
}

static int multiply(N_Vector vector, N_Vector product, double t, void* data) {
  const double time = is_explicit ? t : product_time;
  N_VConst(0, product);
  for (int i = 0; i < N; i++) {
    for (int j = i > WIDTH ? i - WIDTH : 0; j < N && j <= i + WIDTH; j++) {
      NV_Ith_S(product, i) += massEntry(i, j, time, data) * NV_Ith_S(vector, j);
    }
  }
  return 0;
}

static int divideByScales(double t, N_Vector right, N_Vector solution, double tolerance, int side,
                          void* data) {
  for (int i = 0; i < N; i++) NV_Ith_S(solution, i) = NV_Ith_S(right, i) / row_scales[i];
  return 0;
}

static SUNMatrix_ID denseId(SUNMatrix matrix) { return SUNMATRIX_DENSE; }

static int (*dense_zero)(SUNMatrix);
static int zeroWrapped(SUNMatrix matrix) { return dense_zero(matrix); }

static SUNMatrix newMatrix(SUNContext context) {
  if (is(form, "product")) return NULL;
  if (is(form, "band")) return SUNBandMatrix(N, WIDTH, WIDTH, context);
  if (is(form, "rows")) return SUNSparseMatrix(N, N, 9 * N, CSR_MAT, context);
  if (is(form, "columns")) return SUNSparseMatrix(N, N, 9 * N, CSC_MAT, context);
  SUNMatrix matrix = SUNDenseMatrix(N, N, context);
  if (is(form, "wrapped")) {
    dense_zero = matrix->ops->zero;
    matrix->ops->zero = zeroWrapped;
    matrix->ops->getid = denseId;
  }
  return matrix;
}

static SUNLinearSolver newSolver(const Model* model, SUNMatrix matrix, int side) {
  if (!matrix) return SUNLinSol_SPGMR(model->y, side, N, model->context);
  if (is(form, "band")) return SUNLinSol_Band(model->y, matrix, model->context);
#ifdef WITH_KLU
  if (SUNMatGetID(matrix) == SUNMATRIX_SPARSE) {
    return SUNLinSol_KLU(model->y, matrix, model->context);
  }
#endif
  return SUNLinSol_Dense(model->y, matrix, model->context);
}

static void attachLinearSolver(Model* model) {
  model->matrix = newMatrix(model->context);
  model->solver = newSolver(model, model->matrix, SUN_PREC_NONE);
  ARKStepSetLinearSolver(model->mem, model->solver, model->matrix);
  if (is(form, "rows") || is(form, "columns")) ARKStepSetJacFn(model->mem, jacobian);
}

static void attachMassSolver(const Model* model, SUNMatrix matrix) {
  ARKStepSetMassLinearSolver(model->mem, newSolver(model, matrix, SUN_PREC_LEFT), matrix, varies);
  if (matrix) {
    ARKStepSetMassFn(model->mem, mass);
  } else {
    ARKStepSetMassTimes(model->mem, setUpProducts, multiply, &density);
    ARKStepSetMassPreconditioner(model->mem, NULL, divideByScales);
  }
}

static int attach(Model* model, SUNMatrix mass_matrix) {
#ifdef DRIVER
  SUNTimerChoice choice = SUNTimerChoice_Create(model->y);
  SUNTimerChoice_SetFunction(choice, rates);
  if (mass_matrix ? SUNTimerChoice_SetMassMatrix(choice, mass_matrix, mass, varies)
                  : SUNTimerChoice_SetMassTimes(choice, setUpProducts, multiply, &density, varies))
    return 1;
  if (SUNTimerChoice_AttachARKode(choice, model->mem, "band")) return 1;
#else
  if (!is_explicit) attachLinearSolver(model);
  attachMassSolver(model, mass_matrix);
#endif
  return has("epsLin") && ARKStepSetEpsLin(model->mem, 0.04);
}

/* What a program may do half way. */
static int change(Model* model, SUNMatrix mass_matrix) {
  if (has("restart") || has("heavier")) density = 2;
  int flag = has("restart") ? ARKStepReInit(model->mem, NULL, rates, middle, model->y) : 0;
  if (has("newSolver")) attachLinearSolver(model);
  if (has("newMassSolver")) attachMassSolver(model, mass_matrix);
  if (has("newMassFunction")) flag |= ARKStepSetMassFn(model->mem, mass);
  if (has("newJacobian")) flag |= ARKStepSetJacFn(model->mem, jacobian);
  return flag;
}

int main(int argc, char** argv) {
  if (argc < 2) return 1;
  words = argv;
  form = argv[1];
  is_linear = has("linear");
  is_explicit = has("explicit");
  grows = has("grows");
  varies = has("varies") || grows;
  is_dependent = has("dependent");
  for (int i = 0; i < N; i++) {
    row_scales[i] = has("light") ? 1e-12 : has("heavy") ? 1e9 : has("mixed") && i % 3 ? 1e-8 : 1;
  }
  const double tolerance = has("tight") ? 1e-9 : 1e-5;
  Model model = {.rates = rates};
  createState(&model, N, 1);
  model.mem = ARKStepCreate(is_explicit ? rates : NULL, is_explicit ? NULL : rates, 0, model.y,
                            model.context);
  ARKStepSetUserData(model.mem, &density);
  ARKStepSStolerances(model.mem, tolerance, tolerance);
  ARKStepSetMaxNumSteps(model.mem, has("tight") ? MOST_STEPS : 1000);
  if (is_linear) ARKStepSetLinear(model.mem, 0);
  if (has("predicts")) ARKStepSetPredictorMethod(model.mem, 1);
  if (has("fifth")) ARKStepSetOrder(model.mem, 5);
  SUNMatrix mass_matrix = newMatrix(model.context), current = NULL;
  if (attach(&model, mass_matrix)) return 1;
  if (!is_explicit) ARKStepSetStopTime(model.mem, middle);
  if (advance(&model, "arkode", middle) < 0 || change(&model, mass_matrix)) return 1;
  if (!is_explicit) ARKStepSetStopTime(model.mem, end);
  if (advance(&model, "arkode", end) < 0) return 1;

  long steps = 0, solves = 0;
  ARKStepGetNumSteps(model.mem, &steps);
  ARKStepGetNumMassSolves(model.mem, &solves);
  ARKStepGetCurrentMassMatrix(model.mem, &current);
  printf("{\"steps\": %ld, \"mass_calls\": %ld, \"mass_solves\": %ld, \"gets_its_matrix\": %d, ",
         steps, mass_calls, solves, current == mass_matrix);
  for (int i = 0; i < N; i++) printf("%s%.17g", i ? ", " : "\"state\": [", NV_Ith_S(model.y, i));
  printf("]}\n");
  ARKStepFree(&model.mem);
  return 0;
}
