/* Three programs whose method does not suit them, and for each the form that an expert would write:
 * misfits NAME [--tuned]. All have Dirichlet boundaries at 0, and print a sum of the last state. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <arkode/arkode_arkstep.h>
#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>

enum { CELLS = 120, OSCILLATORS = 150, OUTPUTS = 10, MOST_STEPS = 10000000 };
static const double rtol = 1e-6, absolute_tolerance = 1e-9;

static void must(int flag) {
  if (flag < 0) exit(1);
}

static double curvature(const sunrealtype* u, int i) {
  const double left = i > 0 ? u[i - 1] : 0, right = i + 1 < CELLS ? u[i + 1] : 0;
  return (left - 2 * u[i] + right) * (CELLS + 1) * (CELLS + 1);
}

/* A population spreads along a strip, and grows to a limit at a rate that follows the seasons. */
static int population(sunrealtype t, N_Vector state, N_Vector rate, void* data) {
  (void)data;
  const sunrealtype *u = NV_DATA_S(state), growth = 4 + 3 * sin(20 * t);
  for (int i = 0; i < CELLS; i++)
    NV_Ith_S(rate, i) = 0.1 * curvature(u, i) + growth * u[i] * (1 - u[i]);
  return 0;
}

/* A rod is heated in a rhythm, and radiates. */
static int rod(sunrealtype t, N_Vector state, N_Vector rate, void* data) {
  (void)data;
  const sunrealtype *u = NV_DATA_S(state), heating = 6 + 2 * sin(3 * t);
  for (int i = 0; i < CELLS; i++)
    NV_Ith_S(rate, i) = 0.3 * curvature(u, i) + heating - u[i] * u[i] * u[i] * u[i];
  return 0;
}

/* Each of a crowd of oscillators is drawn to their mean, so the Jacobian is full. */
static int crowd(sunrealtype t, N_Vector state, N_Vector rate, void* data) {
  (void)t, (void)data;
  const sunrealtype *x = NV_DATA_S(state), *v = x + OSCILLATORS;
  double mean = 0;
  for (int i = 0; i < OSCILLATORS; i++) mean += x[i] / OSCILLATORS;
  for (int i = 0; i < OSCILLATORS; i++) {
    NV_Ith_S(rate, i) = v[i];
    NV_Ith_S(rate, OSCILLATORS + i) =
        -(1 + 0.002 * i) * x[i] - 0.1 * x[i] * x[i] * x[i] - 0.05 * v[i] + 0.3 * (mean - x[i]);
  }
  return 0;
}

static N_Vector bump(int length, SUNContext context) {
  N_Vector y = N_VNew_Serial(length, context);
  for (int i = 0; i < length; i++) NV_Ith_S(y, i) = 0.5 * sin(M_PI * (i + 1) / (length + 1));
  return y;
}

static void* createCVode(int method, CVRhsFn function, N_Vector y, SUNContext context) {
  void* mem = CVodeCreate(method, context);
  must(CVodeInit(mem, function, 0, y));
  must(CVodeSStolerances(mem, rtol, absolute_tolerance));
  must(CVodeSetMaxNumSteps(mem, MOST_STEPS));
  if (method == CV_ADAMS)
    must(CVodeSetNonlinearSolver(mem, SUNNonlinSol_FixedPoint(y, 0, context)));
  return mem;
}

static void advanceCVode(void* mem, N_Vector y, double end) {
  sunrealtype t = 0;
  for (int i = 1; i <= OUTPUTS; i++) must(CVode(mem, end * i / OUTPUTS, y, &t, CV_NORMAL));
}

static N_Vector stiffUnderAdams(int is_tuned, SUNContext context) {
  N_Vector y = bump(CELLS, context);
  void* mem = createCVode(is_tuned ? CV_BDF : CV_ADAMS, population, y, context);
  if (is_tuned) {
    SUNMatrix matrix = SUNBandMatrix(CELLS, 1, 1, context);
    must(CVodeSetLinearSolver(mem, SUNLinSol_Band(y, matrix, context), matrix));
  }
  advanceCVode(mem, y, 4);
  return y;
}

static N_Vector stiffUnderExplicit(int is_tuned, SUNContext context) {
  N_Vector y = bump(CELLS, context);
  void* mem = ARKStepCreate(is_tuned ? NULL : rod, is_tuned ? rod : NULL, 0, y, context);
  must(ARKStepSStolerances(mem, rtol, absolute_tolerance));
  must(ARKStepSetMaxNumSteps(mem, MOST_STEPS));
  if (is_tuned) {
    SUNMatrix matrix = SUNBandMatrix(CELLS, 1, 1, context);
    must(ARKStepSetLinearSolver(mem, SUNLinSol_Band(y, matrix, context), matrix));
    must(ARKStepSetTableNum(mem, ARKODE_ESDIRK436L2SA_6_3_4, ARKODE_ERK_NONE));
    must(ARKStepSetPredictorMethod(mem, 1));
  }
  sunrealtype t = 0;
  for (int i = 1; i <= OUTPUTS; i++) must(ARKStepEvolve(mem, 4.0 * i / OUTPUTS, y, &t, ARK_NORMAL));
  return y;
}

static N_Vector mildUnderBdf(int is_tuned, SUNContext context) {
  N_Vector y = bump(2 * OSCILLATORS, context);
  void* mem = createCVode(is_tuned ? CV_ADAMS : CV_BDF, crowd, y, context);
  if (!is_tuned) {
    SUNMatrix matrix = SUNDenseMatrix(NV_LENGTH_S(y), NV_LENGTH_S(y), context);
    must(CVodeSetLinearSolver(mem, SUNLinSol_Dense(y, matrix, context), matrix));
  }
  advanceCVode(mem, y, 30);
  return y;
}

int main(int argc, char** argv) {
  static const struct {
    const char* name;
    N_Vector (*solve)(int is_tuned, SUNContext context);
  } programs[] = {{"stiff_adams", stiffUnderAdams},
                  {"stiff_explicit", stiffUnderExplicit},
                  {"mild_bdf", mildUnderBdf}};
  SUNContext context = NULL;
  must(SUNContext_Create(0, &context));
  for (size_t i = 0; argc > 1 && i < sizeof programs / sizeof *programs; i++) {
    if (strcmp(argv[1], programs[i].name) != 0) continue;
    const int is_tuned = argc > 2 && strcmp(argv[2], "--tuned") == 0;
    printf("%.10g\n", N_VL1Norm(programs[i].solve(is_tuned, context)));
    return 0;
  }
  return 2;
}
