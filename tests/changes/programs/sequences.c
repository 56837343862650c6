/* `sequences FIRST COUNT` draws a sequence of legal calls for each of these seeds, and prints the
 * seed and the rod's middle after each solve. The draws do not depend on any result. */
#include <sunmatrix/sunmatrix_sparse.h>
#include <sunnonlinsol/sunnonlinsol_newton.h>

#include "draw.h"
#include "rod.h"
#ifdef WITH_KLU
#include <sunlinsol/sunlinsol_klu.h>
#endif

typedef enum { CVODE, IDA, ARKODE } Package;
typedef enum { DENSE, BAND, SPARSE, GMRES, CG } Kind;

/* Calls the function of this name in the package that was drawn. */
#define CALL(name, ...)                                                                            \
  MUST(package == CVODE ? CVode##name(mem, __VA_ARGS__)                                            \
       : package == IDA ? IDA##name(mem, __VA_ARGS__)                                              \
                        : ARKStep##name(mem, __VA_ARGS__))

static Package package;
static Kind kind;
static void* mem;
static N_Vector y, yp;
static SUNLinearSolver solver;
static SUNMatrix matrix;
static Rod rods[2], *rod;
static ARKRhsFn function;
static sunrealtype now;
static SUNNonlinearSolver newton;
static int has_stop_times, is_linear, has_explicit_part, has_newton_matrix;

/* The second function. Each of the two fails once the program has given it up. */
static int ring(sunrealtype t, N_Vector u, N_Vector f, void* data) {
  const int last = lengthOf(u) - 1;
  rate(t, u, f, data);
  NV_Ith_S(f, 0) += 0.5 * NV_Ith_S(u, last);
  NV_Ith_S(f, last) += 0.5 * NV_Ith_S(u, 0);
  return function == ring && data == rod ? 0 : -1;
}

static int line(sunrealtype t, N_Vector u, N_Vector f, void* data) {
  return function == line && data == rod ? rate(t, u, f, data) : -1;
}

/* ARKODE's explicit part. */
static int heating(sunrealtype t, N_Vector u, N_Vector f, void* data) {
  N_VConst(0.1, f);
  return 0;
}

/* Makes a matrix of any kind shift * I + scale * J. */
static int fillAny(SUNMatrix filled, int n, void* data, double shift, double scale) {
  if (SUNMatGetID(filled) != SUNMATRIX_SPARSE) return fill(filled, n, data, shift, scale);
  SUNMatrix dense = SUNDenseMatrix(n, n, context);
  fill(dense, n, data, shift, scale);
  SUNMatrix sparse = SUNSparseFromDenseMatrix(dense, 0, CSC_MAT);
  const int flag = SUNMatCopy(sparse, filled);
  SUNMatDestroy(sparse);
  SUNMatDestroy(dense);
  return flag;
}

static int rateJacobian(sunrealtype t, N_Vector u, N_Vector f, SUNMatrix filled, void* data,
                        N_Vector work1, N_Vector work2, N_Vector work3) {
  return fillAny(filled, lengthOf(u), data, 0, 1);
}

static int newtonMatrix(sunrealtype t, N_Vector u, N_Vector f, SUNMatrix filled, int may_reuse,
                        int* is_fresh, sunrealtype gamma, void* data, N_Vector work1,
                        N_Vector work2, N_Vector work3) {
  *is_fresh = 1;
  return fillAny(filled, lengthOf(u), data, 1, -gamma);
}

static int product(N_Vector v, N_Vector result, sunrealtype t, N_Vector u, N_Vector f, void* data,
                   N_Vector work) {
  return rate(t, v, result, rod);
}

static int halfCold(sunrealtype t, N_Vector u, sunrealtype* distance, void* data) {
  *distance = middleOf(u) - 0.85;
  return 0;
}

static int residualJacobian(sunrealtype t, sunrealtype cj, N_Vector u, N_Vector up, N_Vector f,
                            SUNMatrix filled, void* data, N_Vector work1, N_Vector work2,
                            N_Vector work3) {
  return fillAny(filled, lengthOf(u), data, cj, -1);
}

static void setJacobian(void) {
  const int has_own = draw(3) || kind == SPARSE;
  if (package == CVODE) MUST(CVodeSetJacFn(mem, has_own ? rateJacobian : NULL));
  if (package == IDA) MUST(IDASetJacFn(mem, has_own ? residualJacobian : NULL));
  if (package == ARKODE) MUST(ARKStepSetJacFn(mem, has_own ? rateJacobian : NULL));
}

static void setPreconditioner(void) {
  if (package == IDA) MUST(IDASetPreconditioner(mem, NULL, divideResidual));
  if (package == ARKODE) MUST(ARKStepSetPreconditioner(mem, NULL, divide));
  if (package == CVODE) MUST(CVodeSetPreconditioner(mem, NULL, divide));
  if (package == CVODE && draw(3) == 0) MUST(CVodeSetJacTimes(mem, NULL, product));
}

/* ARKODE itself is inaccurate with a direct solver and stop times, and with a Krylov solver for a
 * problem that it is told is linear. */
static Kind drawKind(void) {
  if (package == ARKODE && has_stop_times) return (Kind)(GMRES + draw(2));
  return (Kind)draw(is_linear ? GMRES : CG + 1);
}

static SUNMatrix newMatrix(int n) {
  if (kind == DENSE) return SUNDenseMatrix(n, n, context);
  if (kind == BAND) return SUNBandMatrix(n, 1 + draw(2), 1, context);
  return kind == SPARSE ? SUNSparseMatrix(n, n, 3L * n, CSC_MAT, context) : NULL;
}

static SUNLinearSolver newSolver(void) {
#ifdef WITH_KLU
  if (kind == SPARSE) return SUNLinSol_KLU(y, matrix, context);
#endif
  if (kind == DENSE) return SUNLinSol_Dense(y, matrix, context);
  if (kind == BAND) return SUNLinSol_Band(y, matrix, context);
  if (kind == CG) return SUNLinSol_PCG(y, SUN_PREC_LEFT, 20, context);
  return SUNLinSol_SPGMR(y, SUN_PREC_LEFT, 10 + draw(10), context);
}

/* The earlier solver is freed at once. */
static void attach(void) {
  const int n = lengthOf(y);
  SUNLinearSolver earlier = solver;
  SUNMatrix earlier_matrix = matrix;
  kind = drawKind();
#ifndef WITH_KLU
  if (kind == SPARSE) kind = BAND;
#endif
  matrix = newMatrix(n);
  solver = newSolver();
  CALL(SetLinearSolver, solver, matrix);
  if (earlier) SUNLinSolFree(earlier);
  if (earlier_matrix) SUNMatDestroy(earlier_matrix);
  has_newton_matrix = package == CVODE && matrix && draw(5) == 0;
  if (has_newton_matrix) {
    MUST(CVodeSetLinSysFn(mem, newtonMatrix));
  } else if (matrix) {
    setJacobian();
  } else if (package == CVODE && draw(2)) {
    MUST(CVBandPrecInit(mem, n, 1, draw(2)));
  } else {
    setPreconditioner();
  }
}

static void restart(void) {
  rate(now, y, yp, rod);
  if (package == CVODE) MUST(CVodeReInit(mem, now, y));
  if (package == IDA) MUST(IDAReInit(mem, now, y, yp));
  if (package == ARKODE)
    MUST(ARKStepReInit(mem, has_explicit_part ? heating : NULL, function, now, y));
#ifdef WITH_KLU
  if (kind == SPARSE) MUST(SUNLinSol_KLUReInit(solver, matrix, 3L * lengthOf(y), 1 + draw(2)));
#endif
}

static void changeFunction(void) {
  function = function == line ? ring : line;
  restart();
  /* Or ARKODE itself keeps the old one for Newton's method and for J*v. */
  MUST(ARKStepSetNlsRhsFn(mem, NULL));
  if (!matrix) MUST(ARKStepSetJacTimes(mem, NULL, NULL));
}

static void resize(void) {
  N_Vector earlier = y;
  y = warmRod(8 + draw(12));
  N_VDestroy(yp);
  yp = N_VClone(y);
  MUST(ARKStepResize(mem, y, 1, now, NULL, NULL));
  N_VDestroy(earlier);
  attach();
}

static void tuneSolver(void) {
  if (matrix) CALL(SetLinearSolutionScaling, draw(2));
  if (kind == GMRES) MUST(SUNLinSol_SPGMRSetMaxRestarts(solver, draw(4)));
  if (kind == GMRES) MUST(SUNLinSol_SPGMRSetGSType(solver, SUN_MODIFIED_GS + draw(2)));
  if (kind == CG) MUST(SUNLinSol_PCGSetMaxl(solver, 20 + draw(10)));
}

static void constrain(void) {
  N_Vector signs = N_VClone(y);
  N_VConst(1, signs);
  CALL(SetConstraints, signs);
  N_VDestroy(signs);
}

static void replaceNewton(void) {
  SUNNonlinearSolver earlier = newton;
  newton = SUNNonlinSol_Newton(y, context);
  CALL(SetNonlinearSolver, newton);
  if (earlier) SUNNonlinSolFree(earlier);
  restart();
}

static void findInitialRates(void) {
  restart();
  N_Vector differential = N_VClone(y);
  N_VConst(1, differential);
  MUST(IDASetId(mem, differential));
  N_VDestroy(differential);
  MUST(IDACalcIC(mem, IDA_YA_YDP_INIT, now + 0.1));
}

static void askSolver(void) {
  long count = 0;
  CALL(GetNumJacEvals, &count);
  CALL(GetNumLinIters, &count);
  CALL(GetNumPrecSolves, &count);
  CALL(GetLastLinFlag, &count);
  MUST(SUNLinSolNumIters(solver));
}

static void changeSomething(void) {
  switch (draw(14)) {
  case 0: restart(); break;
  case 1:
    restart();
    attach();
    break;
  case 2:
    attach();
    restart();
    break;
  case 3:
    rod = rod == rods ? rods + 1 : rods;
    CALL(SetUserData, rod);
    restart();
    break;
  case 4: CALL(SetEpsLin, 0.01 * (1 + draw(5))); break;
  case 5: tuneSolver(); break;
  case 6:
    if (matrix && !has_newton_matrix) setJacobian();
    break;
  case 7:
    if (package == ARKODE && !is_linear) changeFunction();
    if (package == IDA) findInitialRates();
    if (package == CVODE) MUST(CVodeRootInit(mem, draw(2), halfCold));
    restart();
    break;
  case 8: constrain(); break;
  case 9:
    CALL(SStolerances, draw(2) ? 1e-7 : 1e-8, 1e-9);
    restart();
    break;
  case 10: askSolver(); break;
  case 11:
    if (package != ARKODE) replaceNewton();
    break;
  case 12:
    if (!matrix) CALL(SetLSNormFactor, draw(2) - 1);
    break;
  default:
    if (package == ARKODE) MUST(ARKStepReset(mem, now, y));
    if (package == IDA) MUST(IDASetIncrementFactor(mem, 1 + draw(2)));
    if (package == CVODE) MUST(CVodeSetJacEvalFrequency(mem, 1 + draw(50)));
  }
}

static void setUpArkode(void) {
  if (is_linear) MUST(ARKStepSetLinear(mem, draw(2)));
  MUST(ARKStepSetPredictorMethod(mem, draw(3)));
#if 100 * SUNDIALS_VERSION_MAJOR + SUNDIALS_VERSION_MINOR >= 701
  MUST(ARKodeSetAutonomous(mem, draw(2)));
#endif
}

static void create(void) {
  package = (Package)draw(3);
  has_stop_times = draw(3) == 0;
  is_linear = package == ARKODE && !has_stop_times && draw(4) == 0;
  has_explicit_part = draw(3) == 0;
  rods[0] = (Rod){.conduction = 20 * draw(2), .loss = 1};
  rods[1] = (Rod){.conduction = 50, .loss = 0.1};
  rod = rods;
  function = line;
  now = 0;
  y = warmRod(8 + draw(12));
  yp = N_VClone(y);
  rate(now, y, yp, rod);
  mem = package == CVODE ? createCvode(function, y, rod)
        : package == IDA
            ? IDACreate(context)
            : ARKStepCreate(has_explicit_part ? heating : NULL, function, now, y, context);
  if (package == IDA) MUST(IDAInit(mem, residual, now, y, yp));
  CALL(SStolerances, 1e-7, 1e-9);
  CALL(SetUserData, rod);
  CALL(SetMaxNumSteps, 100000);
  solver = NULL;
  matrix = NULL;
  newton = NULL;
  attach();
  if (package == ARKODE) setUpArkode();
}

static void destroy(void) {
  (package == CVODE ? CVodeFree : package == IDA ? IDAFree : ARKStepFree)(&mem);
  SUNLinSolFree(solver);
  if (newton) SUNNonlinSolFree(newton);
  if (matrix) SUNMatDestroy(matrix);
  N_VDestroy(y);
  N_VDestroy(yp);
}

static void advance(double end) {
  if (has_stop_times) CALL(SetStopTime, end);
  if (package == IDA) MUST(IDASolve(mem, end, &now, y, yp, IDA_NORMAL));
  if (package == ARKODE) MUST(ARKStepEvolve(mem, end, y, &now, ARK_NORMAL));
  if (package != CVODE) return;
  int flag = CV_ROOT_RETURN;
  while (flag == CV_ROOT_RETURN) flag = CVode(mem, end, y, &now, CV_NORMAL);
  MUST(flag);
}

int main(int argc, char** argv) {
  enum { SOLVES = 5 };
  if (argc != 3) return 3;
  const long first = strtol(argv[1], NULL, 10);
  for (long seed = first; seed < first + strtol(argv[2], NULL, 10); seed++) {
    seedDraws(seed);
    create();
    for (int solve = 0; solve < SOLVES; solve++) {
      /* ARKODE itself crashes if a resize and another kind of start follow each other. */
      if (package == ARKODE && solve > 0 && draw(5) == 0) {
        resize();
      } else {
        for (int changes = draw(4); changes > 0; changes--) changeSomething();
      }
      advance(now + 0.1);
      printf("%ld %.17g\n", seed, middleOf(y));
    }
    destroy();
  }
  return 0;
}
