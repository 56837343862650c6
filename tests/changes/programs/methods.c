/* `methods WORD...` solves a rod with a quadratic loss, in the way that the words say, and prints
 * its middle and SUNDIALS' own counters. In ARKStep the loss may be a function of its own. */
#include <math.h>

#include <arkode/arkode_erkstep.h>
#include <cvodes/cvodes.h>
#include <cvodes/cvodes_diag.h>
#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>

#define ROD_HAS_CVODES
#include "rod.h"
#ifdef DRIVER
#include <suntimer/choice.h>
#endif

enum { LENGTH = 12, OUTPUTS = 2 };

static char** words;
static sunrealtype loss = 1, heating = 0;
static Rod rod = {.conduction = 2};
static N_Vector y;
static long jacobian_calls;

static int has(const char* word) {
  for (char** given = words; *given; given++) {
    if (strcmp(*given, word) == 0) return 1;
  }
  return 0;
}

static int lossRate(sunrealtype t, N_Vector u, N_Vector f, void* data) {
  N_VProd(u, u, f);
  N_VScale(-loss, f, f);
  N_VAddConst(f, heating, f);
  return 0;
}

static int wholeRate(sunrealtype t, N_Vector u, N_Vector f, void* data) {
  rate(t, u, f, data);
  for (int i = 0; i < lengthOf(u); i++) NV_Ith_S(f, i) -= loss * NV_Ith_S(u, i) * NV_Ith_S(u, i);
  N_VAddConst(f, heating, f);
  return 0;
}

static int wholeResidual(sunrealtype t, N_Vector u, N_Vector up, N_Vector f, void* data) {
  wholeRate(t, u, f, data);
  N_VLinearSum(1, up, -1, f, f);
  NV_Ith_S(f, LENGTH - 1) = NV_Ith_S(u, LENGTH - 1) - 1 / (1 + 50 * t); /* an algebraic end */
  return 0;
}

/* Exact for the conduction, and near enough for the whole. */
static int countedJacobian(sunrealtype t, N_Vector u, N_Vector f, SUNMatrix matrix, void* data,
                           N_Vector work1, N_Vector work2, N_Vector work3) {
  jacobian_calls++;
  return jacobian(t, u, f, matrix, data, work1, work2, work3);
}

static int halfway(sunrealtype t, N_Vector u, sunrealtype* g, void* data) {
  *g = middleOf(u) - 0.6;
  return 0;
}

static int unprojected(sunrealtype t, N_Vector u, N_Vector correction, sunrealtype tolerance,
                       N_Vector error, void* data) {
  N_VConst(0, correction);
  return 0;
}

static int swinging(sunrealtype t, N_Vector u, N_Vector f, void* data) {
  NV_Ith_S(f, 0) = cos(60 * t);
  return 0;
}

static void show(const char* name, double value) { printf("{\"%s\": %.17g}\n", name, value); }

#define COUNT(name, getter)                                                                        \
  do {                                                                                             \
    long count = 0;                                                                                \
    MUST(getter(mem, &count));                                                                     \
    show(name, (double)count);                                                                     \
  } while (0)

#define REAL(name, getter)                                                                         \
  do {                                                                                             \
    sunrealtype value = 0;                                                                         \
    MUST(getter(mem, &value));                                                                     \
    show(name, value);                                                                             \
  } while (0)

#define COUNT_STEPS(prefix)                                                                        \
  COUNT("steps", prefix##GetNumSteps);                                                             \
  REAL("first_step", prefix##GetActualInitStep)

#define COUNT_ITERATIONS(prefix)                                                                   \
  COUNT("iterations", prefix##GetNumNonlinSolvIters);                                              \
  COUNT("failures", prefix##GetNumNonlinSolvConvFails);                                            \
  COUNT("setups", prefix##GetNumLinSolvSetups)

#define COUNT_LINEAR(prefix)                                                                       \
  COUNT("jacobians", prefix##GetNumJacEvals);                                                      \
  COUNT("linear_iterations", prefix##GetNumLinIters)

#define ATTACH(prefix)                                                                             \
  do {                                                                                             \
    SUNMatrix matrix = has("krylov") ? NULL : SUNDenseMatrix(LENGTH, LENGTH, context);             \
    MUST(prefix##SetLinearSolver(mem,                                                              \
                                 matrix ? SUNLinSol_Dense(y, matrix, context)                      \
                                        : SUNLinSol_SPGMR(y, SUN_PREC_NONE, LENGTH, context),      \
                                 matrix));                                                         \
  } while (0)

#ifdef DRIVER
static void choose(void* mem, CVRhsFn function) {
  SUNTimerChoice choice = SUNTimerChoice_Create(y);
  MUST(SUNTimerChoice_SetFunction(choice, function));
  MUST(has("imex") || has("outputs") ? SUNTimerChoice_AttachARKode(choice, mem, "band")
                                     : SUNTimerChoice_AttachCVode(choice, mem, "band"));
}
#else
static void choose(void* mem, CVRhsFn function) {}
#endif

static N_Vector* addSensitivity(void* mem) {
  const int corrector = has("simultaneous") ? CV_SIMULTANEOUS
                        : has("staggered")  ? CV_STAGGERED
                                            : CV_STAGGERED1;
  N_Vector* sensitivity = N_VCloneVectorArray(1, y);
  sunrealtype size = 4, atol = 1e-9;
  N_VConst(0, *sensitivity);
  MUST(CVodeSensInit1(mem, 1, corrector, NULL, sensitivity));
  MUST(CVodeSetSensParams(mem, &loss, &size, NULL));
  MUST(CVodeSetSensErrCon(mem, 1));
  N_Vector atols = N_VClone(y);
  N_VConst(atol, atols);
  MUST(has("scalars")   ? CVodeSensSStolerances(mem, 1e-6, &atol)
       : has("vectors") ? CVodeSensSVtolerances(mem, 1e-6, &atols)
                        : CVodeSensEEtolerances(mem));
  if (!has("fixedpoint")) return sensitivity;
  MUST(corrector == CV_SIMULTANEOUS
           ? CVodeSetNonlinearSolverSensSim(mem, SUNNonlinSol_FixedPointSens(2, y, 0, context))
       : corrector == CV_STAGGERED
           ? CVodeSetNonlinearSolverSensStg(mem, SUNNonlinSol_FixedPointSens(1, y, 0, context))
           : CVodeSetNonlinearSolverSensStg1(mem, SUNNonlinSol_FixedPoint(y, 0, context)));
  return sensitivity;
}

static void giveCvodeSolvers(void* mem) {
  if (has("fixedpoint")) {
    MUST(CVodeSetNonlinearSolver(mem, SUNNonlinSol_FixedPoint(y, 0, context)));
  } else if (has("diagonal")) {
    MUST(CVDiag(mem));
  } else {
    ATTACH(CVode);
    if (!has("krylov")) MUST(CVodeSetJacFn(mem, countedJacobian));
  }
}

static int backwardRate(sunrealtype t, N_Vector u, N_Vector adjoint, N_Vector f, void* data) {
  rate(t, adjoint, f, &rod);
  for (int i = 0; i < LENGTH; i++)
    NV_Ith_S(f, i) = (2 * loss * NV_Ith_S(u, i)) * NV_Ith_S(adjoint, i) - NV_Ith_S(f, i) - heating;
  return 0;
}

static void goBackward(void* mem) {
  int which = 0;
  sunrealtype t = 0;
  N_Vector adjoint = N_VClone(y);
  N_VConst(1, adjoint);
  MUST(CVodeCreateB(mem, CV_ADAMS, &which));
  MUST(CVodeInitB(mem, which, backwardRate, 1, adjoint));
  MUST(CVodeSStolerancesB(mem, which, 1e-6, 1e-9));
  MUST(CVodeSetNonlinearSolverB(mem, which, SUNNonlinSol_FixedPoint(adjoint, 0, context)));
  MUST(CVodeSetMaxNumStepsB(mem, which, 100000) | CVodeSetMaxOrdB(mem, which, 12));
  MUST(CVodeB(mem, 0, CV_NORMAL));
  MUST(CVodeGetB(mem, which, &t, adjoint));
  show("adjoint", middleOf(adjoint));
  mem = CVodeGetAdjCVodeBmem(mem, which);
  COUNT("backward_steps", CVodeGetNumSteps);
}

static void byCvode(void) {
  void* mem = CVodeCreate(has("adams") ? CV_ADAMS : CV_BDF, context);
  N_Vector atols = N_VClone(y), quadrature = N_VNew_Serial(1, context);
  const double factor = has("loose") ? 64 : 1;
  N_VConst(factor * 1e-9, atols);
  N_VConst(0, quadrature);
  if (has("first_order")) MUST(CVodeSetMaxOrd(mem, 1));
  MUST(CVodeInit(mem, wholeRate, 0, y));
  MUST(has("vector") ? CVodeSVtolerances(mem, factor * 1e-6, atols)
                     : CVodeSStolerances(mem, factor * 1e-6, factor * 1e-9));
  MUST(CVodeSetUserData(mem, &rod));
  MUST(CVodeSetMaxNumSteps(mem, 100000));
  giveCvodeSolvers(mem);
  choose(mem, wholeRate);
  if (has("adams")) MUST(CVodeSetMaxOrd(mem, 12));
  if (has("bdf_calls")) MUST(CVodeSetStabLimDet(mem, 1) | CVodeSetLinearSolutionScaling(mem, 1));
  if (has("projection")) MUST(CVodeSetProjFn(mem, unprojected));
  if (has("root")) MUST(CVodeRootInit(mem, 1, halfway));
  if (has("adjoint")) MUST(CVodeAdjInit(mem, 7, CV_HERMITE));
  if (has("quadrature")) {
    MUST(CVodeQuadInit(mem, swinging, quadrature) | CVodeSetQuadErrCon(mem, 1));
    MUST(CVodeQuadSStolerances(mem, factor * 1e-6, factor * 1e-9));
  }
  const int has_sensitivity = has("simultaneous") || has("staggered") || has("staggered1");
  N_Vector* sensitivity = has_sensitivity ? addSensitivity(mem) : NULL;
  sunrealtype t = 0;
  for (int output = 1; output <= OUTPUTS; output++) {
    int checkpoints = 0;
    const double end = (double)output / OUTPUTS;
    if (has("insists")) MUST(CVodeSetMaxStep(mem, 1));
    MUST(has("adjoint") ? CVodeF(mem, end, y, &t, CV_NORMAL, &checkpoints)
                        : CVode(mem, end, y, &t, CV_NORMAL));
    if (t == end) continue;
    show("root", t);
    output--;
  }
  int order = 0;
  MUST(CVodeGetLastOrder(mem, &order));
  show("order", order);
  COUNT_STEPS(CVode);
  COUNT_ITERATIONS(CVode);
  if (has("diagonal")) COUNT("diagonal_evaluations", CVDiagGetNumRhsEvals);
  if (!has("fixedpoint") && !has("diagonal")) {
    COUNT_LINEAR(CVode);
  }
  if (sensitivity) {
    MUST(CVodeGetSens(mem, &t, sensitivity) | CVodeGetSensErrWeights(mem, &atols));
    show("sensitivity", middleOf(*sensitivity));
    show("sensitivity_tolerance", 1 / middleOf(atols));
  }
  if (has("adjoint")) goBackward(mem);
  CVodeFree(&mem);
}

static void byArkStep(void) {
  const ARKRhsFn explicit_part = has("imex") ? lossRate : has("explicit") ? wholeRate : NULL;
  const ARKRhsFn implicit_part = has("imex") ? rate : has("implicit") ? wholeRate : NULL;
  void* mem = ARKStepCreate(explicit_part, implicit_part, 0, y, context);
  if (has("defaults")) { /* which drops the nonlinear solver */
    MUST(ARKStepSetDefaults(mem));
    MUST(ARKStepSetNonlinearSolver(mem, SUNNonlinSol_FixedPoint(y, 0, context)));
  }
  MUST(ARKStepSStolerances(mem, 1e-6, 1e-9) | ARKStepSetUserData(mem, &rod));
  MUST(ARKStepSetMaxNumSteps(mem, 100000));
  if (implicit_part) {
    ATTACH(ARKStep);
    if (!has("krylov")) MUST(ARKStepSetJacFn(mem, countedJacobian));
  }
  if (has("imex")) MUST(ARKStepSetLinear(mem, 0) | ARKStepSetNlsRhsFn(mem, rate));
  choose(mem, implicit_part);
  if (has("no_loss")) MUST(ARKStepSetTableNum(mem, ARKODE_SDIRK_5_3_4, ARKODE_ERK_NONE));
  if (has("fixed_step")) MUST(ARKStepSetFixedStep(mem, 0.01));
  sunrealtype t = 0;
  for (int output = 1; output <= OUTPUTS; output++) {
    if (has("fixed_later") && output > 1) MUST(ARKStepSetFixedStep(mem, 0.01));
    if (has("insists")) {
      MUST(ARKStepReInit(mem, explicit_part, implicit_part, t, y));
      MUST(ARKStepSetTableNum(mem, ARKODE_ARK436L2SA_DIRK_6_3_4, ARKODE_ARK436L2SA_ERK_6_3_4));
    }
    MUST(ARKStepEvolve(mem, (double)output / OUTPUTS, y, &t, ARK_NORMAL));
  }
  ARKodeButcherTable tables[2] = {NULL, NULL};
  long evaluations[2] = {0, 0};
  MUST(ARKStepGetCurrentButcherTables(mem, &tables[0], &tables[1]));
  MUST(ARKStepGetNumRhsEvals(mem, &evaluations[0], &evaluations[1]));
  const ARKodeButcherTable table = implicit_part ? tables[0] : tables[1];
  show("order", table->q);
  show("stages", table->stages);
  show("explicit", (double)evaluations[0]);
  show("implicit", (double)evaluations[1]);
  COUNT_STEPS(ARKStep);
  COUNT_ITERATIONS(ARKStep);
  if (implicit_part) {
    COUNT_LINEAR(ARKStep);
  }
  ARKStepFree(&mem);
}

/* A stiff problem whose solution is sin(t). */
static int following(sunrealtype t, N_Vector u, N_Vector f, void* data) {
  NV_Ith_S(f, 0) = cos(t) - 1e4 * (NV_Ith_S(u, 0) - sin(t));
  return 0;
}

static int crossing(sunrealtype t, N_Vector u, sunrealtype* g, void* data) {
  *g = NV_Ith_S(u, 0) - 0.5;
  return 0;
}

/* Shows each return, by its flag and its time in tenths, and the largest error at an output. */
static void withOutputs(void) {
  N_Vector u = N_VNew_Serial(1, context);
  N_VConst(0, u);
  const int is_explicit = has("fifth_explicit");
  void* mem = is_explicit ? ARKStepCreate(following, NULL, 0, u, context)
                          : ARKStepCreate(NULL, following, 0, u, context);
  if (is_explicit) {
    MUST(ARKStepSetOrder(mem, 5));
  } else {
    SUNMatrix matrix = SUNDenseMatrix(1, 1, context);
    MUST(ARKStepSetLinearSolver(mem, SUNLinSol_Dense(u, matrix, context), matrix));
  }
  MUST(ARKStepSStolerances(mem, 1e-6, 1e-6));
  if (has("root")) MUST(ARKStepRootInit(mem, 1, crossing));
  MUST(ARKStepSetStopTime(mem, 3.5) | ARKStepSetMaxNumSteps(mem, 100000));
  choose(mem, following);
  sunrealtype t = 0, error = 0;
  printf("{\"returns\": [");
  for (int output = 1; output <= 8;) {
    const int flag = ARKStepEvolve(mem, output, u, &t, ARK_NORMAL);
    MUST(flag);
    printf("[%d, %.0f], ", flag, 10 * t);
    if (flag != ARK_SUCCESS) continue;
    error = fmax(error, fabs(NV_Ith_S(u, 0) - sin(t)));
    MUST(ARKStepGetDky(mem, has("between") ? t - 1e-6 : t, 0, u));
    output++;
  }
  printf("null]}\n");
  show("error", error);
  ARKStepFree(&mem);
}

static void byErkStep(void) {
  N_Vector state = has("erk") ? y : warmRod(LENGTH);
  void* mem = ERKStepCreate(wholeRate, 0, state, context);
  sunrealtype t = 0;
  ARKodeButcherTable table = NULL;
  MUST(ERKStepSStolerances(mem, 1e-6, 1e-9) | ERKStepSetUserData(mem, &rod));
  MUST(ERKStepEvolve(mem, 1, state, &t, ARK_NORMAL) | ERKStepGetCurrentButcherTable(mem, &table));
  show("stages", table->stages);
  ERKStepFree(&mem);
}

static void byIda(void) {
  N_Vector yp = N_VClone(y), id = N_VClone(y);
  wholeRate(0, y, yp, &rod);
  NV_Ith_S(yp, LENGTH - 1) = -50;
  N_VConst(1, id);
  NV_Ith_S(id, LENGTH - 1) = 0;
  void* mem = IDACreate(context);
  sunrealtype t = 0;
  MUST(IDAInit(mem, wholeResidual, 0, y, yp));
  MUST(IDASStolerances(mem, 1e-6, 1e-9) | IDASetUserData(mem, &rod) | IDASetId(mem, id));
  MUST(IDASetMaxNumSteps(mem, 100000));
  ATTACH(IDA);
  MUST(IDASolve(mem, 1, &t, y, yp, IDA_NORMAL));
  COUNT_STEPS(IDA);
  COUNT_ITERATIONS(IDA);
  COUNT_LINEAR(IDA);
  IDAFree(&mem);
}

int main(int argc, char** argv) {
  words = argv + 1;
  if (has("stiff")) rod.conduction = 2000;
  if (has("stiff")) heating = 100; /* or the rod would be cold at the end, by any method */
  y = warmRod(LENGTH);
  if (has("erk") || has("also_erk")) byErkStep();
  if (has("ida")) byIda();
  if (has("outputs")) withOutputs();
  if (has("adams") || has("bdf")) byCvode();
  if (has("explicit") || has("implicit") || has("imex")) byArkStep();
  show("middle", middleOf(y));
  show("jacobian_calls", (double)jacobian_calls);
  return 0;
}
