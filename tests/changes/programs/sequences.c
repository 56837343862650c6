/* `sequences FIRST COUNT` draws a sequence of legal calls for each of these seeds, and prints the
 * seed and the rod's middle after each solve. The draws do not depend on any result. */
#include <stdint.h>

#include "rod.h"

typedef enum { CVODE, IDA, ARKODE } Package;
typedef enum { DENSE, BAND, GMRES, CG, KINDS } Kind;

/* Calls the function of this name in the package that was drawn. */
#define CALL(name, ...)                                                                            \
  MUST(package == CVODE ? CVode##name(mem, __VA_ARGS__)                                            \
       : package == IDA ? IDA##name(mem, __VA_ARGS__)                                              \
                        : ARKStep##name(mem, __VA_ARGS__))

static uint64_t state;
static Package package;
static Kind kind;
static void* mem;
static N_Vector y, yp;
static SUNLinearSolver solver;
static SUNMatrix matrix;
static Rod rods[2], *rod;
static ARKRhsFn function;
static sunrealtype now;

static int draw(int count) {
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (int)(state >> 33) % count;
}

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

static int residualJacobian(sunrealtype t, sunrealtype cj, N_Vector u, N_Vector up, N_Vector f,
                            SUNMatrix filled, void* data, N_Vector work1, N_Vector work2,
                            N_Vector work3) {
  return fill(filled, lengthOf(u), data, cj, -1);
}

static void setJacobian(void) {
  const int has_own = draw(3);
  if (package == CVODE) MUST(CVodeSetJacFn(mem, has_own ? jacobian : NULL));
  if (package == IDA) MUST(IDASetJacFn(mem, has_own ? residualJacobian : NULL));
  if (package == ARKODE) MUST(ARKStepSetJacFn(mem, has_own ? jacobian : NULL));
}

static void setPreconditioner(void) {
  if (package == IDA) MUST(IDASetPreconditioner(mem, NULL, divideResidual));
  if (package == ARKODE) MUST(ARKStepSetPreconditioner(mem, NULL, divide));
  if (package == CVODE) MUST(CVodeSetPreconditioner(mem, NULL, divide));
}

/* The earlier solver is freed at once. */
static void attach(Kind drawn) {
  const int n = lengthOf(y);
  SUNLinearSolver earlier = solver;
  SUNMatrix earlier_matrix = matrix;
  kind = drawn;
  matrix = kind == DENSE  ? SUNDenseMatrix(n, n, context)
           : kind == BAND ? SUNBandMatrix(n, 1 + draw(2), 1, context)
                          : NULL;
  solver = kind == DENSE   ? SUNLinSol_Dense(y, matrix, context)
           : kind == BAND  ? SUNLinSol_Band(y, matrix, context)
           : kind == GMRES ? SUNLinSol_SPGMR(y, SUN_PREC_LEFT, 10 + draw(10), context)
                           : SUNLinSol_PCG(y, SUN_PREC_LEFT, 20, context);
  CALL(SetLinearSolver, solver, matrix);
  if (earlier) SUNLinSolFree(earlier);
  if (earlier_matrix) SUNMatDestroy(earlier_matrix);
  if (matrix) {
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
  if (package == ARKODE) MUST(ARKStepReInit(mem, NULL, function, now, y));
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
  attach((Kind)draw(KINDS));
}

static void tuneSolver(void) {
  if (matrix) CALL(SetLinearSolutionScaling, draw(2));
  if (kind == GMRES) MUST(SUNLinSol_SPGMRSetMaxRestarts(solver, draw(4)));
  if (kind == GMRES) MUST(SUNLinSol_SPGMRSetGSType(solver, SUN_MODIFIED_GS + draw(2)));
  if (kind == CG) MUST(SUNLinSol_PCGSetMaxl(solver, 20 + draw(10)));
}

static void changeSomething(void) {
  switch (draw(9)) {
  case 0: restart(); break;
  case 1:
    restart();
    attach((Kind)draw(KINDS));
    break;
  case 2:
    attach((Kind)draw(KINDS));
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
    if (matrix) setJacobian();
    break;
  case 7:
    if (package == ARKODE) changeFunction();
    break;
  default:
    if (package == ARKODE) MUST(ARKStepReset(mem, now, y));
    if (package == IDA) MUST(IDASetIncrementFactor(mem, 1 + draw(2)));
    if (package == CVODE) MUST(CVodeSetJacEvalFrequency(mem, 1 + draw(50)));
  }
}

static void create(void) {
  package = (Package)draw(3);
  rods[0] = (Rod){.conduction = 20 * draw(2), .loss = 1};
  rods[1] = (Rod){.conduction = 50, .loss = 0.1};
  rod = rods;
  function = line;
  now = 0;
  y = warmRod(8 + draw(12));
  yp = N_VClone(y);
  rate(now, y, yp, rod);
  mem = package == CVODE ? createCvode(function, y, rod)
        : package == IDA ? IDACreate(context)
                         : ARKStepCreate(NULL, function, now, y, context);
  if (package == IDA) MUST(IDAInit(mem, residual, now, y, yp));
  CALL(SStolerances, 1e-7, 1e-9);
  CALL(SetUserData, rod);
  CALL(SetMaxNumSteps, 100000);
  solver = NULL;
  matrix = NULL;
  attach((Kind)draw(KINDS));
}

static void destroy(void) {
  (package == CVODE ? CVodeFree : package == IDA ? IDAFree : ARKStepFree)(&mem);
  SUNLinSolFree(solver);
  if (matrix) SUNMatDestroy(matrix);
  N_VDestroy(y);
  N_VDestroy(yp);
}

int main(int argc, char** argv) {
  enum { SOLVES = 5 };
  if (argc != 3) return 3;
  const long first = strtol(argv[1], NULL, 10);
  for (long seed = first; seed < first + strtol(argv[2], NULL, 10); seed++) {
    state = (uint64_t)seed * 0x9E3779B97F4A7C15U;
    create();
    for (int solve = 0; solve < SOLVES; solve++) {
      /* ARKODE itself crashes if a resize and another kind of start follow each other. */
      if (package == ARKODE && solve > 0 && draw(5) == 0) {
        resize();
      } else {
        for (int changes = draw(4); changes > 0; changes--) changeSomething();
      }
      const double end = now + 0.1;
      MUST(package == CVODE ? CVode(mem, end, y, &now, CV_NORMAL)
           : package == IDA ? IDASolve(mem, end, &now, y, yp, IDA_NORMAL)
                            : ARKStepEvolve(mem, end, y, &now, ARK_NORMAL));
      printf("%ld %.17g\n", seed, middleOf(y));
    }
    destroy();
  }
  return 0;
}
