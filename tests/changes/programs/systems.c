/* Ways to use KINSOL, on a system whose root is known. Usage: systems CASE
 *
 * Prints the last flag, the mean error, and what the callbacks have counted. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <kinsol/kinsol.h>
#include <kinsol/kinsol_bbdpre.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_spgmr.h>
#ifdef DRIVER
#include <suntimer/choice.h>
#endif

static int n = 120;
static double unit = 1;   /* of the unknowns */
static double height = 1; /* of the root */
static int turn;          /* by how many places the equations are rotated */
static double noise;
static int is_bounded; /* the function takes no positive unknown */
static long evaluations, violations, products, preconditionings;

static SUNContext context;
static N_Vector u, u_scale, f_scale;
static void* mem;

static double rootAt(int i) { return i < 0 || i >= n ? 0 : height * (1 + sin(0.2 * i) / 2); }

static double at(N_Vector v, int i) { return i < 0 || i >= n ? 0 : NV_Ith_S(v, i) / unit; }

static double linearPart(double left, double middle, double right) {
  return 3 * middle - left - right;
}

static double equation(double left, double middle, double right) {
  return linearPart(left, middle, right) + pow(middle, 3) / 10;
}

static int function(N_Vector v, N_Vector f, void* data) {
  evaluations++;
  for (int i = 0; i < n; i++) {
    violations += is_bounded && at(v, i) > 0;
    NV_Ith_S(f, (i + turn) % n) = equation(at(v, i - 1), at(v, i), at(v, i + 1)) -
                                  equation(rootAt(i - 1), rootAt(i), rootAt(i + 1)) +
                                  noise * sin(1e12 * at(v, i));
  }
  return 0;
}

/* The same root, with the equations in another order. */
static int rotated(N_Vector v, N_Vector f, void* data) {
  turn = 7;
  function(v, f, data);
  turn = 0;
  return 0;
}

static int local(sunindextype length, N_Vector v, N_Vector f, void* data) {
  return function(v, f, data);
}

static int slowMap(N_Vector v, N_Vector g, void* data) {
  function(v, g, data);
  N_VLinearSum(1, v, -0.1, g, g);
  return 0;
}

static int linearMatrix(N_Vector v, N_Vector f, SUNMatrix matrix, void* data, N_Vector work1,
                        N_Vector work2) {
  for (int j = 0; j < n; j++) {
    double* diagonal = SUNBandMatrix_Column(matrix, j);
    diagonal[0] = 3;
    if (j > 0) diagonal[-1] = -1;
    if (j < n - 1) diagonal[1] = -1;
  }
  products++;
  return 0;
}

static int linearProduct(N_Vector v, N_Vector product, N_Vector point, int* is_new, void* data) {
  for (int i = 0; i < n; i++)
    NV_Ith_S(product, i) = linearPart(at(v, i - 1), at(v, i), at(v, i + 1));
  products++;
  return 0;
}

static int productFunction(N_Vector v, N_Vector f, void* data) {
  products++;
  return function(v, f, data);
}

static int precondition(N_Vector point, N_Vector scale, N_Vector f, N_Vector weights, N_Vector v,
                        void* data) {
  preconditionings++;
  N_VScale(1.0 / 3, v, v);
  return 0;
}

static void create(double start) {
  u = N_VNew_Serial(n, context);
  u_scale = N_VClone(u);
  f_scale = N_VClone(u);
  N_VConst(start * unit, u);
  N_VConst(1 / unit, u_scale);
  N_VConst(1, f_scale);
  mem = KINCreate(context);
  KINSetFuncNormTol(mem, noise > 0 ? 100 * noise : 1e-9);
  KINSetMaxNewtonStep(mem, 1e3);
}

static void useDense(KINSysFn system) {
  KINInit(mem, system, u);
  SUNMatrix matrix = SUNDenseMatrix(n, n, context);
  KINSetLinearSolver(mem, SUNLinSol_Dense(u, matrix, context), matrix);
}

static void useKrylov(int side) {
  KINInit(mem, function, u);
  KINSetLinearSolver(mem, SUNLinSol_SPGMR(u, side, 10, context), NULL);
}

static int solve(int strategy) { return KINSol(mem, u, strategy, u_scale, f_scale); }

static int newton(void) {
  create(0);
  useDense(function);
  return solve(KIN_NONE);
}

static int lineSearch(void) {
  create(0);
  useKrylov(SUN_PREC_RIGHT);
  KINSetPreconditioner(mem, NULL, precondition);
  KINSetJacTimesVecSysFn(mem, productFunction);
  return solve(KIN_LINESEARCH);
}

static int smallUnit(void) {
  unit = 1e-12;
  return newton();
}

static int largeUnit(void) {
  unit = 1e12;
  return newton();
}

static int noDiagonal(void) {
  turn = 7;
  return newton();
}

static int noisy(void) {
  noise = 1e-7;
  create(0);
  useDense(function);
  KINSetRelErrFunc(mem, noise);
  return solve(KIN_NONE);
}

/* It starts on its bound. */
static int constrained(void) {
  height = -1;
  is_bounded = 1;
  create(0);
  useDense(function);
  N_Vector signs = N_VClone(u);
  N_VConst(-1, signs);
  KINSetConstraints(mem, signs);
  return solve(KIN_NONE);
}

/* It counts on the second solve to set its new solver up, but that one's first guess is right. */
static int setupIsMissed(void) {
  height = 0;
  create(0);
  useKrylov(SUN_PREC_NONE);
  solve(KIN_NONE);
  SUNMatrix matrix = SUNDenseMatrix(n, n, context);
  KINSetLinearSolver(mem, SUNLinSol_Dense(u, matrix, context), matrix);
  solve(KIN_NONE);
  height = 1;
  KINSetNoInitSetup(mem, 1);
  return solve(KIN_NONE);
}

/* A Krylov solver without a preconditioner has nothing to set up. The first guess is right. */
static int noFirstSetup(void) {
  height = 0;
  create(0);
  useKrylov(SUN_PREC_NONE);
  KINSetNoInitSetup(mem, 1);
  int flag = solve(KIN_NONE);
  for (int i = 1; i <= 2 && flag >= 0; i++) {
    height = 1e-3 * i;
    flag = solve(KIN_NONE);
  }
  return flag;
}

/* Its root moves a little from one solve to the next. */
static int continuation(void) {
  int flag = newton();
  for (int i = 0; i < 3 && flag >= 0; i++) {
    height += 0.01;
    flag = solve(KIN_NONE);
  }
  return flag;
}

static int newFunction(void) {
  newton();
  KINSetSysFunc(mem, rotated);
  height = 2;
  return solve(KIN_LINESEARCH);
}

static int blockPreconditioner(void) {
  create(0);
  useKrylov(SUN_PREC_RIGHT);
  KINBBDPrecInit(mem, n, 1, 1, 1, 1, 0, local, NULL);
  const int flag = solve(KIN_NONE);
  return KINBBDPrecGetNumGfnEvals(mem, &preconditionings) ? -1 : flag;
}

static int picard(void) {
  create(0);
  KINInit(mem, function, u);
  SUNMatrix matrix = SUNBandMatrix(n, 1, 1, context);
  KINSetLinearSolver(mem, SUNLinSol_Band(u, matrix, context), matrix);
  KINSetJacFn(mem, linearMatrix);
  return solve(KIN_PICARD);
}

static int picardProduct(void) {
  create(0);
  useKrylov(SUN_PREC_NONE);
  KINSetJacTimesVecFn(mem, linearProduct);
  return solve(KIN_PICARD);
}

static int fixedPoint(void) {
  create(0);
  KINInit(mem, slowMap, u);
  KINSetMAA(mem, 0);
  KINSetOrthAA(mem, KIN_ORTH_ICWY);
  return solve(KIN_FP);
}

static int oneUnknown(void) {
  n = 1;
  return fixedPoint();
}

/* Its slope is 1 up to near its fixed point, so two residuals in a row are equal. */
static int ramp(N_Vector v, N_Vector g, void* data) {
  NV_Ith_S(g, 0) = fmin(at(v, 0) + 0.125, 1);
  return 0;
}

static int equalResiduals(void) {
  n = 1;
  create(0);
  KINInit(mem, ramp, u);
  return solve(KIN_FP);
}

static int acceleratedRamp(void) {
  n = 1;
  create(0);
  KINSetMAA(mem, 1);
  KINInit(mem, ramp, u);
  return solve(KIN_FP);
}

static int sine(N_Vector v, N_Vector f, void* data) {
  NV_Ith_S(f, 0) = sin(at(v, 0) - 1);
  return 0;
}

static int slopeAtRoot(N_Vector v, N_Vector f, SUNMatrix matrix, void* data, N_Vector work1,
                       N_Vector work2) {
  SM_ELEMENT_D(matrix, 0, 0) = 1;
  return 0;
}

/* With the true slope, Newton's method goes from here to the next root. */
static int manyRoots(void) {
  n = 1;
  create(2.2);
  useDense(sine);
  KINSetJacFn(mem, slopeAtRoot);
  KINSetMaxSetupCalls(mem, 1);
  return solve(KIN_NONE);
}

static int squareRoot(N_Vector v, N_Vector f, void* data) {
  NV_Ith_S(f, 0) = 2 * sqrt(at(v, 0)) - 2;
  return 0;
}

/* With the true slope, Newton's method goes from here to a negative number. */
static int narrowDomain(void) {
  n = 1;
  create(9);
#ifdef DRIVER
  KINInit(mem, squareRoot, u);
  SUNTimerChoice choice = SUNTimerChoice_Create(u);
  SUNTimerChoice_SetFunctionKIN(choice, squareRoot);
  SUNTimerChoice_SetJacobianKIN(choice, SUNMATRIX_DENSE, slopeAtRoot);
  if (SUNTimerChoice_AttachKINSOL(choice, mem, "dense")) return KIN_ILL_INPUT;
#else
  useDense(squareRoot);
  KINSetJacFn(mem, slopeAtRoot);
#endif
  return solve(KIN_NONE);
}

int main(int argc, char** argv) {
#define CASE(name)                                                                                 \
  { #name, name }
  static const struct {
    const char* name;
    int (*run)(void);
  } cases[] = {
      CASE(newton),          CASE(lineSearch),  CASE(smallUnit),           CASE(largeUnit),
      CASE(noDiagonal),      CASE(noisy),       CASE(constrained),         CASE(noFirstSetup),
      CASE(continuation),    CASE(newFunction), CASE(blockPreconditioner), CASE(picard),
      CASE(picardProduct),   CASE(fixedPoint),  CASE(oneUnknown),          CASE(equalResiduals),
      CASE(acceleratedRamp), CASE(manyRoots),   CASE(setupIsMissed),       CASE(narrowDomain)};
  SUNContext_Create(0, &context);
  for (size_t k = 0; argc == 2 && k < sizeof cases / sizeof *cases; k++) {
    if (strcmp(argv[1], cases[k].name) != 0) continue;
    const int flag = cases[k].run();
    double squares = 0;
    long iterations = 0, jacobians = 0;
    for (int i = 0; i < n; i++) squares += pow(at(u, i) - rootAt(i), 2);
    KINGetNumNonlinSolvIters(mem, &iterations);
    if (!strstr(argv[1], "fixed") && n > 1) KINGetNumJacEvals(mem, &jacobians);
    printf("{\"flag\": %d, \"error\": %g, \"iterations\": %ld, \"jacobians\": %ld, "
           "\"evaluations\": %ld, "
           "\"violations\": %ld, \"products\": %ld, \"preconditionings\": %ld}\n",
           flag, isfinite(squares) ? sqrt(squares / n) : 1e300, iterations, jacobians, evaluations,
           violations, products, preconditionings);
    return 0;
  }
  return 1;
}
