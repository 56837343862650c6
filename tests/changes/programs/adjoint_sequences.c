/* `adjoint_sequences FIRST COUNT` draws a sequence of legal calls of CVODES or IDAS for each of
 * these seeds, with quadratures, sensitivities, roots, stop times and a backward problem. After
 * each backward solve it prints the seed and the sum of their results. The draws do not depend on
 * any result.
 *
 * A plain run can crash in a replay, or be far off with polynomials. With the variable REFERENCE it
 * has neither. */
#define ROD_HAS_CVODES
#include <cvodes/cvodes.h>
#include <cvodes/cvodes_bandpre.h>
#include <idas/idas.h>

#include "draw.h"
#include "rod.h"

#define CALL(name, ...) MUST(is_ida ? IDA##name(mem, __VA_ARGS__) : CVode##name(mem, __VA_ARGS__))
#define EITHER(ida, cvode) MUST(is_ida ? (ida) : (cvode))

enum { SOLVES = 5, UNLIMITED = 1000000, NO_PROBLEM = -1 };
static const double end = 0.2, relative = 1e-8, absolute = 1e-9;

static int is_ida, has_quadrature, has_stop_times, corrector, which, roots;
static void* mem;
static N_Vector y, yp, integral, sensitivity, sensitivity_rate, adjoint, adjoint_rate;
static Rod rods[2], *rod;

static int middle(sunrealtype t, N_Vector u, N_Vector f, void* data) {
  NV_Ith_S(f, 0) = middleOf(u);
  return 0;
}

static int middleOfIda(sunrealtype t, N_Vector u, N_Vector up, N_Vector f, void* data) {
  return middle(t, u, f, data);
}

static int wave(sunrealtype t, N_Vector u, sunrealtype* distance, void* data) {
  *distance = (t - 0.03) * (t - 0.09) * (t - 0.17);
  return 0;
}

static int waveOfIda(sunrealtype t, N_Vector u, N_Vector up, sunrealtype* distance, void* data) {
  return wave(t, u, distance, data);
}

/* By the loss. */
static int sensitivityRate(int count, sunrealtype t, N_Vector u, N_Vector up, int index, N_Vector s,
                           N_Vector f, void* data, N_Vector work1, N_Vector work2) {
  rate(t, s, f, data);
  N_VLinearSum(1, f, -1, u, f);
  return 0;
}

static int sensitivityResidual(int count, sunrealtype t, N_Vector u, N_Vector up, N_Vector r,
                               N_Vector* s, N_Vector* sp, N_Vector* f, void* data, N_Vector work1,
                               N_Vector work2, N_Vector work3) {
  sensitivityRate(count, t, u, up, 0, *s, *f, data, work1, work2);
  N_VLinearSum(1, *sp, -1, *f, *f);
  return 0;
}

/* Of the integral of the squared state. It fails with user data that the program has given up. */
static int adjointRate(sunrealtype t, N_Vector u, N_Vector v, N_Vector f, void* data) {
  rate(t, v, f, data);
  N_VLinearSum(-1, f, -2, u, f);
  return data == rod ? 0 : -1;
}

static int adjointResidual(sunrealtype t, N_Vector u, N_Vector up, N_Vector v, N_Vector vp,
                           N_Vector f, void* data) {
  const int flag = adjointRate(t, u, v, f, data);
  N_VLinearSum(1, vp, -1, f, f);
  return flag;
}

/* A Krylov solver gets no matrix. IDAS would need a preconditioner for one. */
static SUNLinearSolver drawSolver(SUNMatrix* matrix) {
  const int n = lengthOf(y);
  const int kind = draw(is_ida ? 2 : 3);
  *matrix = kind == 0   ? SUNDenseMatrix(n, n, context)
            : kind == 1 ? SUNBandMatrix(n, 1, 1, context)
                        : NULL;
  if (!*matrix) return SUNLinSol_SPGMR(y, SUN_PREC_LEFT, n, context);
  return (kind == 0 ? SUNLinSol_Dense : SUNLinSol_Band)(y, *matrix, context);
}

static void attach(void) {
  SUNMatrix matrix = NULL;
  SUNLinearSolver solver = drawSolver(&matrix);
  CALL(SetLinearSolver, solver, matrix);
  if (!matrix) MUST(CVBandPrecInit(mem, lengthOf(y), 1, 1));
  if (matrix && !is_ida && draw(2)) MUST(CVodeSetJacFn(mem, jacobian));
}

static void attachBackward(void) {
  SUNMatrix matrix = NULL;
  SUNLinearSolver solver = drawSolver(&matrix);
  CALL(SetLinearSolverB, which, solver, matrix);
  if (!matrix) MUST(CVBandPrecInitB(mem, which, lengthOf(y), 1, 1));
}

static void addQuadrature(void) {
  EITHER(IDAQuadInit(mem, middleOfIda, integral), CVodeQuadInit(mem, middle, integral));
  CALL(QuadSStolerances, relative, absolute);
  CALL(SetQuadErrCon, 1);
}

static void addSensitivity(void) {
  EITHER(IDASensInit(mem, 1, corrector, sensitivityResidual, &sensitivity, &sensitivity_rate),
         CVodeSensInit1(mem, 1, corrector, sensitivityRate, &sensitivity));
  EITHER(IDASensEEtolerances(mem), CVodeSensEEtolerances(mem));
  CALL(SetSensErrCon, 1);
}

static void addRoots(void) {
  int direction = draw(3) - 1;
  EITHER(IDARootInit(mem, 1, waveOfIda), CVodeRootInit(mem, 1, wave));
  CALL(SetRootDirection, &direction);
}

static void addCheckpoints(void) {
  enum { ALL_STEPS = 1000 };
  const int steps = 5 + draw(60), interpolation = draw(2) ? CV_POLYNOMIAL : CV_HERMITE;
  const int is_reference = getenv("REFERENCE") != NULL;
  CALL(AdjInit, is_reference ? ALL_STEPS : steps, is_reference ? CV_HERMITE : interpolation);
  if (draw(2)) EITHER(IDAAdjSetNoSensi(mem), CVodeSetAdjNoSensi(mem));
  which = NO_PROBLEM;
}

static void setStart(double value) {
  N_VConst(value, y);
  rate(0, y, yp, rod);
  N_VConst(0, integral);
  roots = 0;
  N_VConst(0, sensitivity);
  N_VScale(-1, y, sensitivity_rate);
}

static void create(void) {
  is_ida = draw(2);
  rods[0] = (Rod){.conduction = 20 * draw(2), .loss = 1};
  rods[1] = (Rod){.conduction = 50, .loss = 0.5};
  rod = rods;
  y = warmRod(8 + draw(10));
  yp = N_VClone(y);
  sensitivity = N_VClone(y);
  sensitivity_rate = N_VClone(y);
  adjoint = N_VClone(y);
  adjoint_rate = N_VClone(y);
  integral = warmRod(1);
  setStart(1);
  mem = is_ida ? IDACreate(context) : CVodeCreate(CV_BDF, context);
  EITHER(IDAInit(mem, residual, 0, y, yp), CVodeInit(mem, rate, 0, y));
  CALL(SStolerances, relative, absolute);
  CALL(SetUserData, rod);
  CALL(SetMaxNumSteps, UNLIMITED);
  attach();
  has_quadrature = draw(2);
  corrector = draw(2) ? 1 + draw(is_ida ? 2 : 3) : 0;
  if (has_quadrature) addQuadrature();
  if (corrector) addSensitivity();
  if (draw(2)) addRoots();
  has_stop_times = draw(2);
  addCheckpoints();
}

static void restart(double value) {
  if (draw(2)) rod = rod == rods ? rods + 1 : rods;
  CALL(SetUserData, rod);
  setStart(value);
  EITHER(IDAReInit(mem, 0, y, yp), CVodeReInit(mem, 0, y));
  if (has_quadrature) CALL(QuadReInit, integral);
  if (corrector) {
    EITHER(IDASensReInit(mem, corrector, &sensitivity, &sensitivity_rate),
           CVodeSensReInit(mem, corrector, &sensitivity));
  }
  if (draw(3)) {
    EITHER(IDAAdjReInit(mem), CVodeAdjReInit(mem));
    return;
  }
  (is_ida ? IDAAdjFree : CVodeAdjFree)(mem);
  if (draw(2)) attach();
  addCheckpoints();
}

static void advance(double until) {
  sunrealtype t = 0;
  int checkpoints = 0;
  if (draw(4) == 0) CALL(SetMaxOrd, 5);
  if (has_stop_times) CALL(SetStopTime, until);
  int flag = CV_ROOT_RETURN;
  while (flag == CV_ROOT_RETURN) {
    flag = is_ida ? IDASolveF(mem, until, &t, y, yp, IDA_NORMAL, &checkpoints)
                  : CVodeF(mem, until, y, &t, CV_NORMAL, &checkpoints);
    roots += flag == CV_ROOT_RETURN;
  }
  MUST(flag);
  /* GetQuad and GetSens may give those at a root in the same step, with its time. */
  if (has_quadrature) CALL(GetQuadDky, until, 0, integral);
  if (corrector) CALL(GetSensDky, until, 0, &sensitivity);
}

static void createBackward(void) {
  EITHER(IDACreateB(mem, &which), CVodeCreateB(mem, draw(3) ? CV_BDF : CV_ADAMS, &which));
  EITHER(IDAInitB(mem, which, adjointResidual, end, adjoint, adjoint_rate),
         CVodeInitB(mem, which, adjointRate, end, adjoint));
  CALL(SStolerancesB, which, relative, absolute);
  CALL(SetMaxNumStepsB, which, UNLIMITED);
  attachBackward();
}

static void solveBackward(void) {
  sunrealtype t = 0;
  N_VConst(0, adjoint);
  adjointRate(end, y, adjoint, adjoint_rate, rod);
  if (which == NO_PROBLEM) {
    createBackward();
  } else {
    EITHER(IDAReInitB(mem, which, end, adjoint, adjoint_rate),
           CVodeReInitB(mem, which, end, adjoint));
    if (draw(3) == 0) attachBackward();
  }
  CALL(SetUserDataB, which, rod);
  if (draw(2)) EITHER(IDASolveB(mem, end / 2, IDA_NORMAL), CVodeB(mem, end / 2, CV_NORMAL));
  EITHER(IDASolveB(mem, 0, IDA_NORMAL), CVodeB(mem, 0, CV_NORMAL));
  EITHER(IDAGetB(mem, which, &t, adjoint, adjoint_rate), CVodeGetB(mem, which, &t, adjoint));
}

int main(int argc, char** argv) {
  if (argc != 3) return 3;
  const long first = strtol(argv[1], NULL, 10);
  for (long seed = first; seed < first + strtol(argv[2], NULL, 10); seed++) {
    seedDraws(seed);
    create();
    for (int solve = 0; solve < SOLVES; solve++) {
      const int repeats_backward = solve > 0 && draw(3) == 0;
      if (solve > 0 && !repeats_backward) restart(1 - 0.1 * solve);
      const int outputs = repeats_backward ? 0 : 1 << draw(3);
      for (int output = 1; output <= outputs; output++) advance(end * output / outputs);
      solveBackward();
      printf("%ld %.17g\n", seed,
             roots + middleOf(y) + middleOf(integral) + middleOf(sensitivity) + middleOf(adjoint));
    }
    (is_ida ? IDAFree : CVodeFree)(&mem);
  }
  return 0;
}
