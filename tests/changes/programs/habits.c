/* Programs that use more of SUNDIALS than most: `habits CASE` prints what it gets, as JSON. */
#include <ucontext.h>

#include "rod.h"
#ifdef WITH_KLU
#include <sunlinsol/sunlinsol_klu.h>
#endif

#define RELEASE (100 * SUNDIALS_VERSION_MAJOR + SUNDIALS_VERSION_MINOR)

enum { N = 40 };
static Rod rod = {.conduction = 100};
static N_Vector y;
static sunrealtype now;

static void* withDense(CVLsJacFn given) {
  void* cvode = createCvode(rate, y, &rod);
  SUNMatrix matrix = SUNDenseMatrix(N, N, context);
  MUST(CVodeSetLinearSolver(cvode, SUNLinSol_Dense(y, matrix, context), matrix));
  MUST(CVodeSetJacFn(cvode, given));
  return cvode;
}

static void finish(void* cvode, double end) {
  long iterations = 0, jacobians = 0;
  MUST(CVode(cvode, end, y, &now, CV_NORMAL));
  MUST(CVodeGetNumLinIters(cvode, &iterations));
  MUST(CVodeGetNumJacEvals(cvode, &jacobians));
  printf("{\"middle\": %.17g, \"iterations\": %ld, \"jacobians\": %ld}\n", middleOf(y), iterations,
         jacobians);
}

/* It is accurate only through its own settings. */
static void epsLin(void) {
  rod.conduction = 1e4;
  N_Vector yp = N_VClone(y);
  rate(0, y, yp, &rod);
  void* ida = IDACreate(context);
  long iterations = 0;
  MUST(IDAInit(ida, residual, 0, y, yp));
  MUST(IDASStolerances(ida, 1e-3, 1e-5));
  MUST(IDASetUserData(ida, &rod));
  MUST(IDASetLinearSolver(ida, SUNLinSol_SPGMR(y, SUN_PREC_LEFT, 100, context), NULL));
  MUST(IDASetPreconditioner(ida, NULL, divideResidual));
  MUST(IDASetEpsLin(ida, 1e-6));
  MUST(IDASolve(ida, 0.02, &now, y, yp, IDA_NORMAL));
  MUST(IDAGetNumLinIters(ida, &iterations));
  printf("{\"middle\": %.17g, \"iterations\": %ld}\n", middleOf(y), iterations);
}

/* A Jacobian at each setup: from the start, or only from half-way. */
static void jacobianFrequency(int is_late) {
  void* cvode = withDense(NULL);
  if (is_late) MUST(CVode(cvode, 1e-3, y, &now, CV_NORMAL));
  MUST(CVodeSetJacEvalFrequency(cvode, 1));
  finish(cvode, 1);
}
static void earlySetting(void) { jacobianFrequency(0); }
static void lateSetting(void) { jacobianFrequency(1); }

/* Half-way it sets the highest order, or ARKODE's method, that it already has. */
static void cvodeOrder(void) {
  void* cvode = withDense(NULL);
  long steps = 0;
  MUST(CVode(cvode, 1e-6, y, &now, CV_NORMAL));
  MUST(CVodeSetMaxOrd(cvode, 5));
  finish(cvode, 1);
  MUST(CVodeGetNumSteps(cvode, &steps));
  printf("{\"steps\": %ld}\n", steps);
}

static void* arkodeWithDense(void) {
  void* ark = ARKStepCreate(NULL, rate, 0, y, context);
  SUNMatrix matrix = SUNDenseMatrix(N, N, context);
  MUST(ARKStepSetUserData(ark, &rod));
  MUST(ARKStepSStolerances(ark, 1e-6, 1e-9));
  MUST(ARKStepSetMaxNumSteps(ark, 100000));
  MUST(ARKStepSetLinearSolver(ark, SUNLinSol_Dense(y, matrix, context), matrix));
  return ark;
}

static void finishArkode(void* ark) {
  long steps = 0;
  MUST(ARKStepEvolve(ark, 1, y, &now, ARK_NORMAL));
  MUST(ARKStepGetNumSteps(ark, &steps));
  printf("{\"middle\": %.17g, \"steps\": %ld}\n", middleOf(y), steps);
}

static void arkodeOrder(void) {
  void* ark = arkodeWithDense();
  MUST(ARKStepEvolve(ark, 1e-6, y, &now, ARK_NORMAL));
  MUST(ARKStepReInit(ark, NULL, rate, now, y));
  MUST(ARKStepSetOrder(ark, 4));
  finishArkode(ark);
}

/* Newton's method converges at once on y' = -y, so ARKODE learns to accept its first iteration. */
static void decayInArkode(int has_stops) {
  rod = (Rod){.loss = 1};
  void* ark = ARKStepCreate(NULL, rate, 0, y, context);
  SUNMatrix matrix = has_stops ? NULL : SUNDenseMatrix(N, N, context);
  SUNLinearSolver solver =
      matrix ? SUNLinSol_Dense(y, matrix, context) : SUNLinSol_SPGMR(y, SUN_PREC_NONE, 5, context);
  MUST(ARKStepSStolerances(ark, 1e-7, 1e-9));
  MUST(ARKStepSetUserData(ark, &rod));
  MUST(ARKStepSetLinearSolver(ark, solver, matrix));
  if (has_stops) MUST(ARKStepSetOrder(ark, 3));
  for (int output = 1; output <= 10; output++) {
    if (has_stops) MUST(ARKStepSetStopTime(ark, 0.1 * output));
    MUST(ARKStepEvolve(ark, 0.1 * output, y, &now, ARK_NORMAL));
  }
  printf("{\"middle\": %.17g}\n", middleOf(y));
}
static void krylovWithStops(void) { decayInArkode(1); }
static void denseWithOutputs(void) { decayInArkode(0); }

/* Beside the identity, the new entries are negligible in the first step, and only there. */
static void linearCouplesLater(void) {
  rod = (Rod){.loss = 1};
  void* ark = ARKStepCreate(NULL, rate, 0, y, context);
  SUNMatrix matrix = SUNDenseMatrix(N, N, context);
  MUST(ARKStepSStolerances(ark, 1e-8, 1e-9));
  MUST(ARKStepSetUserData(ark, &rod));
  MUST(ARKStepSetMaxNumSteps(ark, 100000));
  MUST(ARKStepSetLinearSolver(ark, SUNLinSol_Dense(y, matrix, context), matrix));
  MUST(ARKStepSetJacFn(ark, jacobian));
  MUST(ARKStepSetLinear(ark, 0));
  MUST(ARKStepEvolve(ark, 0.1, y, &now, ARK_NORMAL));
  rod.conduction = 500;
  MUST(ARKStepReInit(ark, NULL, rate, now, y));
  MUST(ARKStepEvolve(ark, 0.2, y, &now, ARK_NORMAL));
  printf("{\"middle\": %.17g}\n", middleOf(y));
}

static void restarts(void) {
  void* cvode = createCvode(rate, y, &rod);
  SUNLinearSolver solver = SUNLinSol_SPGMR(y, SUN_PREC_NONE, 2, context);
  MUST(CVodeSetLinearSolver(cvode, solver, NULL));
  MUST(CVode(cvode, 1e-3, y, &now, CV_NORMAL));
  MUST(SUNLinSol_SPGMRSetMaxRestarts(solver, 20));
  finish(cvode, 1);
  printf("{\"last\": %d}\n", SUNLinSolNumIters(solver));
}

static int localRate(sunindextype n, sunrealtype t, N_Vector u, N_Vector f, void* data) {
  return rate(t, u, f, data);
}

static void builtIn(int is_bbd) {
  void* cvode = createCvode(rate, y, &rod);
  long evaluations = 0;
  MUST(CVodeSetLinearSolver(cvode, SUNLinSol_SPGMR(y, SUN_PREC_RIGHT, 9, context), NULL));
  MUST(is_bbd ? CVBBDPrecInit(cvode, N, 1, 1, 0, 0, 0, localRate, NULL)
              : CVBandPrecInit(cvode, N, 0, 0));
  finish(cvode, 1);
  MUST((is_bbd ? CVBBDPrecGetNumGfnEvals : CVBandPrecGetNumRhsEvals)(cvode, &evaluations));
  printf("{\"evaluations\": %ld}\n", evaluations);
}
static void bandPreconditioner(void) { builtIn(0); }
static void bbdPreconditioner(void) { builtIn(1); }

static int needsOwnData(sunrealtype t, N_Vector u, N_Vector f, N_Vector r, N_Vector z,
                        sunrealtype gamma, sunrealtype delta, int side, void* data) {
  return data == &now ? divide(t, u, f, r, z, gamma, delta, side, &rod) : -1;
}

/* CVODE gives a preconditioner the user data that it had when it got the solver. */
static void preconditionerData(void) {
  void* cvode = createCvode(rate, y, &now);
  MUST(CVodeSetLinearSolver(cvode, SUNLinSol_SPGMR(y, SUN_PREC_LEFT, 0, context), NULL));
  MUST(CVodeSetPreconditioner(cvode, NULL, needsOwnData));
  MUST(CVodeSetUserData(cvode, &rod));
  finish(cvode, 1);
}

static int refreshesLoss(sunrealtype t, N_Vector u, N_Vector f, SUNMatrix matrix, void* data,
                         N_Vector work1, N_Vector work2, N_Vector work3) {
  rod.loss = 0.5;
  return jacobian(t, u, f, matrix, data, work1, work2, work3);
}

static void sideEffect(void) { finish(withDense(refreshesLoss), 1); }

/* It goes on after a failure, as a notebook would. */
static void survivor(void) {
  void* cvode = withDense(NULL);
  const int first = CVode(cvode, 1, y, &now, CV_NORMAL);
  printf("{\"flags\": [%d, %d]}\n", first, CVode(cvode, 1, y, &now, CV_NORMAL));
  CVodeFree(&cvode);
}

static void ownSolverAfter(void) {
  void* ark = arkodeWithDense();
  MUST(ARKStepEvolve(ark, 0.5, y, &now, ARK_NORMAL));
  printf("{\"flag\": %d}\n", ARKStepSetLinearSolutionScaling(ark, 0));
}

static ucontext_t scheduler, tasks[2];
static int current, done[2];
static double middles[2];

static void yield(void) { swapcontext(&tasks[current], &scheduler); }

static int weigh(N_Vector u, N_Vector weights, void* data) {
  N_VConst(1e7, weights);
  return 0;
}

static int weighFiner(N_Vector u, N_Vector weights, void* data) {
  N_VConst(2e7, weights);
  return lengthOf(u) == 2 * N ? 0 : -1;
}

static void task(void) {
  const int n = N * (1 + current);
  N_Vector u = warmRod(n);
  void* cvode = createCvode(rate, u, &rod);
  SUNMatrix matrix = SUNBandMatrix(n, 1, 1, context);
  sunrealtype reached = 0;
  MUST(CVodeWFtolerances(cvode, current ? weighFiner : weigh));
  MUST(CVodeSetLinearSolver(cvode, SUNLinSol_Band(u, matrix, context), matrix));
  MUST(CVodeSetJacFn(cvode, jacobian));
  MUST(CVode(cvode, 1, u, &reached, CV_NORMAL));
  middles[current] = middleOf(u);
  done[current] = 1;
  CVodeFree(&cvode);
}

/* Two solves of different sizes take turns inside their functions. */
static void turns(void) {
  static char stacks[2][1 << 20];
  in_function = yield;
  for (int i = 0; i < 2; i++) {
    getcontext(&tasks[i]);
    tasks[i].uc_stack = (stack_t){.ss_sp = stacks[i], .ss_size = sizeof stacks[i]};
    tasks[i].uc_link = &scheduler;
    makecontext(&tasks[i], task, 0);
  }
  for (; !done[0] || !done[1]; current = !current) {
    if (!done[current]) swapcontext(&scheduler, &tasks[current]);
  }
  printf("{\"middle\": %.17g}\n", middles[0] + middles[1]);
}

#if RELEASE >= 605
static void printJacobian(SUNMatrix matrix) {
  printf("{\"diagonal\": %.4g, \"above\": %.4g}\n", *entryOf(matrix, N - 1, N - 1),
         *entryOf(matrix, 0, 1));
}

/* It keeps the matrix, and reads it again after the rod has changed. */
static void readJacobian(void* cvode) {
  SUNMatrix matrix = NULL;
  MUST(CVode(cvode, 1, y, &now, CV_NORMAL));
  MUST(CVodeGetJac(cvode, &matrix));
  printJacobian(matrix);
  rod.conduction = 50;
  MUST(CVodeReInit(cvode, 0, y));
  MUST(CVode(cvode, 1, y, &now, CV_NORMAL));
  printJacobian(matrix);
}

static void getDenseJacobian(void) { readJacobian(withDense(NULL)); }

static void getBandJacobian(void) {
  void* cvode = createCvode(rate, y, &rod);
  SUNMatrix matrix = SUNBandMatrix(N, 2, 1, context);
  MUST(CVodeSetLinearSolver(cvode, SUNLinSol_Band(y, matrix, context), matrix));
  readJacobian(cvode);
}
#endif

#if RELEASE >= 705
static void options(void) {
  char* words[] = {"habits", "cvode.jac_eval_frequency", "1"};
  void* cvode = withDense(NULL);
  MUST(CVodeSetOptions(cvode, NULL, NULL, 3, words));
  finish(cvode, 1);
}
#endif

#if RELEASE >= 709
static void arkodeInit(void) {
  void* ark = arkodeWithDense();
  MUST(ARKodeInit(ark));
  finishArkode(ark);
}
#endif

#ifdef WITH_KLU
static int sparseJacobian(sunrealtype t, N_Vector u, N_Vector f, SUNMatrix matrix, void* data,
                          N_Vector work1, N_Vector work2, N_Vector work3) {
  const int reach = rod.conduction > 0;
  int count = 0;
  if (SM_NNZ_S(matrix) < N + 2 * N * reach) return -1;
  for (int j = 0; j < N; j++) {
    SM_INDEXPTRS_S(matrix)[j] = count;
    for (int i = j - reach; i <= j + reach; i++) {
      if (i < 0 || i >= N) continue;
      SM_INDEXVALS_S(matrix)[count] = i;
      SM_DATA_S(matrix)[count] = i == j ? -rod.loss - 2 * rod.conduction : rod.conduction;
      count++;
    }
  }
  SM_INDEXPTRS_S(matrix)[N] = count;
  return 0;
}

/* The rod begins to conduct, and the program makes room for the new entries. */
static void kluGrows(void) {
  rod = (Rod){.loss = 1};
  void* cvode = createCvode(rate, y, &rod);
  SUNMatrix matrix = SUNSparseMatrix(N, N, N, CSC_MAT, context);
  SUNLinearSolver solver = SUNLinSol_KLU(y, matrix, context);
  MUST(CVodeSetLinearSolver(cvode, solver, matrix));
  MUST(CVodeSetJacFn(cvode, sparseJacobian));
  MUST(CVode(cvode, 1, y, &now, CV_NORMAL));
  rod.conduction = 100;
  MUST(SUNLinSol_KLUReInit(solver, matrix, 3L * N, SUNKLU_REINIT_FULL));
  MUST(CVodeReInit(cvode, now, y));
  finish(cvode, 2);
#ifdef READS_FACTORS
  printf("{\"blocks\": %d}\n", (int)SUNLinSol_KLUGetNumeric(solver)->nblocks);
#endif
}
#endif

#define CASE(function) {.name = #function, .run = (function)},

int main(int argc, char** argv) {
  /* clang-format off */
  static const struct {
    const char* name;
    void (*run)(void);
  } cases[] = {
      CASE(epsLin) CASE(earlySetting) CASE(lateSetting) CASE(restarts) CASE(bandPreconditioner)
      CASE(bbdPreconditioner) CASE(preconditionerData) CASE(sideEffect) CASE(survivor)
      CASE(ownSolverAfter) CASE(turns) CASE(cvodeOrder) CASE(arkodeOrder) CASE(krylovWithStops)
      CASE(denseWithOutputs) CASE(linearCouplesLater)
#if RELEASE >= 605
      CASE(getDenseJacobian) CASE(getBandJacobian)
#endif
#if RELEASE >= 705
      CASE(options)
#endif
#if RELEASE >= 709
      CASE(arkodeInit)
#endif
#ifdef WITH_KLU
      CASE(kluGrows)
#endif
  };
  /* clang-format on */
  y = warmRod(N);
  for (size_t i = 0; argc == 2 && i < sizeof cases / sizeof *cases; i++) {
    if (strcmp(argv[1], cases[i].name) != 0) continue;
    cases[i].run();
    return 0;
  }
  return 3;
}
