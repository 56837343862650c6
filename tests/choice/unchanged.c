/* Programs that know nothing of suntimer: `unchanged CASE` solves the heat equation on a line. It
 * prints its error and how often each callback ran. */
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <arkode/arkode_arkstep.h>
#include <cvode/cvode.h>
#include <cvode/cvode_bandpre.h>
#include <ida/ida.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_spgmr.h>

#ifndef SUN_COMM_NULL
#define SUN_COMM_NULL NULL
#endif

/* For the case "labels", which chooses after its solve as a driver does, but makes no call first.
 */
int SUNTimer_SetLabel(const char* key, const char* text) __attribute__((weak));

static SUNContext context;
static N_Vector y;
static int n = 20;
static double coupling; /* of each point to all others */
static long rates, jacobians;
static double diffusion = 1;
static long rates_until_jump;
static jmp_buf jump;

static double mode(int i) { return sin(acos(-1) * (i + 1) / (n + 1)); }

static int rate(sunrealtype t, N_Vector u, N_Vector f, void* data) {
  const sunrealtype* x = N_VGetArrayPointer(u);
  const double all = coupling * N_VL1Norm(u);
  if (++rates == rates_until_jump) longjmp(jump, 1);
  for (int i = 0; i < n; i++) {
    const double around = (i ? x[i - 1] : 0) + (i < n - 1 ? x[i + 1] : 0);
    N_VGetArrayPointer(f)[i] = *(double*)data * (around - 2 * x[i]) + all;
  }
  return 0;
}

static int residual(sunrealtype t, N_Vector u, N_Vector up, N_Vector f, void* data) {
  rate(t, u, f, data);
  N_VLinearSum(1, up, -1, f, f);
  return 0;
}

static int jacobian(sunrealtype t, N_Vector u, N_Vector f, SUNMatrix matrix, void* data,
                    N_Vector work1, N_Vector work2, N_Vector work3) {
  jacobians++;
  for (int i = 0; i < n; i++) {
    SM_ELEMENT_D(matrix, i, i) = -2;
    if (i) SM_ELEMENT_D(matrix, i, i - 1) = 1;
    if (i) SM_ELEMENT_D(matrix, i - 1, i) = 1;
  }
  return 0;
}

static int identity(sunrealtype t, SUNMatrix matrix, void* data, N_Vector work1, N_Vector work2,
                    N_Vector work3) {
  for (int i = 0; i < n; i++) SM_ELEMENT_D(matrix, i, i) = 1;
  return 0;
}

static void start(void) {
  for (int i = 0; i < n; i++) NV_Ith_S(y, i) = mode(i);
}

static void wrappedScale(sunrealtype c, N_Vector x, N_Vector z) { N_VScale_Serial(c, x, z); }

static void wrappedSum(sunrealtype a, N_Vector x, sunrealtype b, N_Vector v, N_Vector z) {
  N_VLinearSum_Serial(a, x, b, v, z);
}

/* Three solves. Before the second it sets its Jacobian again, and before the third its solver. */
static int withDense(SUNLinearSolver solver, SUNMatrix matrix, sunrealtype t) {
  void* cvode = CVodeCreate(CV_BDF, context);
  int flag = CVodeInit(cvode, rate, 0, y) || CVodeSStolerances(cvode, 1e-6, 1e-8) ||
             CVodeSetUserData(cvode, &diffusion);
  for (int solve = 0; solve < 3 && !flag; solve++) {
    start();
    flag = CVodeReInit(cvode, 0, y) ||
           (solve != 1 && CVodeSetLinearSolver(cvode, solver, matrix)) ||
           CVodeSetJacFn(cvode, jacobian) || CVode(cvode, t, y, &t, CV_NORMAL);
  }
  CVodeFree(&cvode);
  return flag;
}

static int withKrylov(int has_band, sunrealtype t) {
  SUNLinearSolver solver = SUNLinSol_SPGMR(y, has_band ? SUN_PREC_LEFT : SUN_PREC_NONE, 0, context);
  void* cvode = CVodeCreate(CV_BDF, context);
  long reals = 0;
  long integers = 0;
  const int flag =
      CVodeInit(cvode, rate, 0, y) || CVodeSStolerances(cvode, 1e-6, 1e-8) ||
      CVodeSetLinearSolver(cvode, solver, NULL) || CVodeSetUserData(cvode, &diffusion) ||
      (has_band && CVBandPrecInit(cvode, n, 1, 1)) || CVode(cvode, t, y, &t, CV_NORMAL) ||
      (has_band && CVBandPrecGetWorkSpace(cvode, &reals, &integers));
  CVodeFree(&cvode);
  SUNLinSolFree(solver);
  return flag;
}

static int withIda(SUNLinearSolver solver, SUNMatrix matrix, sunrealtype t) {
  N_Vector yp = N_VClone(y);
  N_VConst(1, yp);
  void* ida = IDACreate(context);
  const int flag = IDAInit(ida, residual, 0, y, yp) || IDASStolerances(ida, 1e-6, 1e-8) ||
                   IDASetUserData(ida, &diffusion) || IDASetLinearSolver(ida, solver, matrix) ||
                   IDASetId(ida, yp) || IDACalcIC(ida, IDA_YA_YDP_INIT, 1) ||
                   IDASolve(ida, t, &t, y, yp, IDA_NORMAL);
  IDAFree(&ida);
  N_VDestroy(yp);
  return flag;
}

static int withArkode(const char* name, SUNLinearSolver solver, SUNMatrix matrix, sunrealtype t) {
  const int is_explicit = strcmp(name, "explicit") == 0;
  SUNMatrix mass = SUNDenseMatrix(n, n, context);
  SUNLinearSolver mass_solver = SUNLinSol_Dense(y, mass, context);
  void* ark = ARKStepCreate(is_explicit ? rate : NULL, is_explicit ? NULL : rate, 0, y, context);
  const int flag =
      ARKStepSStolerances(ark, 1e-6, 1e-8) || ARKStepSetUserData(ark, &diffusion) ||
      (!is_explicit && ARKStepSetLinearSolver(ark, solver, matrix)) ||
      (strcmp(name, "mass") == 0 && (ARKStepSetMassLinearSolver(ark, mass_solver, mass, 0) ||
                                     ARKStepSetMassFn(ark, identity))) ||
      ARKStepEvolve(ark, t, y, &t, ARK_NORMAL);
  ARKStepFree(&ark);
  SUNLinSolFree(mass_solver);
  SUNMatDestroy(mass);
  return flag;
}

static int solveCase(const char* name, sunrealtype t) {
  if (strcmp(name, "custom") == 0) {
    y->ops->nvscale = wrappedScale;
    y->ops->nvlinearsum = wrappedSum;
    return withKrylov(0, t);
  }
  if (strcmp(name, "bandpre") == 0 || coupling > 0) return withKrylov(coupling == 0, t);
  SUNMatrix matrix = SUNDenseMatrix(n, n, context);
  SUNLinearSolver solver = SUNLinSol_Dense(y, matrix, context);
  const int flag = strcmp(name, "cvode") == 0 ? withDense(solver, matrix, t)
                   : strcmp(name, "ida") == 0 ? withIda(solver, matrix, t)
                                              : withArkode(name, solver, matrix, t);
  SUNLinSolFree(solver);
  SUNMatDestroy(matrix);
  return flag;
}

int main(int argc, char** argv) {
  const double end = 50;
  if (argc != 2) return 2;
  if (strcmp(argv[1], "coupled") == 0) {
    n = 2000;
    coupling = 1e-6;
  }
  SUNContext_Create(SUN_COMM_NULL, &context);
  y = N_VNew_Serial(n, context);
  start();
  if (strcmp(argv[1], "jump") == 0) {
    rates_until_jump = 9; /* within the detection */
    if (!setjmp(jump)) solveCase("cvode", end);
  }
  const int labels = strcmp(argv[1], "labels") == 0;
  const int flag = solveCase(rates_until_jump || labels ? "cvode" : argv[1], end);
  if (labels) SUNTimer_SetLabel("solver", "band");
  double error = 0;
  for (int i = 0; i < n; i++) {
    error += fabs(NV_Ith_S(y, i) - exp((2 * cos(acos(-1) / (n + 1)) - 2) * end) * mode(i)) / n;
  }
  printf("%g %ld %ld\n", error, rates, jacobians);
  N_VDestroy(y);
  SUNContext_Free(&context);
  return flag != 0;
}
