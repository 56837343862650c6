/* `interpolation TOLERANCE WORD...` integrates the squares of a forward solution in a backward
 * problem, where the integral is known. It does so for many numbers of steps between checkpoints,
 * and prints the worst errors in tolerances.
 *
 * The words are `ida` or `adams` in place of CVODES' BDF, `hermite` in place of polynomials,
 * `stiff`, and the habits that the code names. */
#define ROD_HAS_CVODES
#include <math.h>

#include <cvodes/cvodes.h>
#include <idas/idas.h>

#include "rod.h"
#ifdef DRIVER
#include <suntimer/choice.h>
#endif

#define CALL(name, ...) MUST(is_ida ? IDA##name(mem, __VA_ARGS__) : CVode##name(mem, __VA_ARGS__))

enum { FEWEST_STEPS = 13, MOST_STEPS = 40, UNLIMITED = 1000000 };
static const double end = 3;

static char** words;
static int is_ida, is_stiff, is_quartic;
static double tolerance;
static void* mem;
static N_Vector y, yp, integral, integrand;

static int has(const char* word) {
  for (char** given = words; *given; given++) {
    if (strcmp(*given, word) == 0) return 1;
  }
  return 0;
}

/* The solution is sin t and cos t, or else it grows by t^4. */
static int circle(sunrealtype t, N_Vector u, N_Vector f, void* data) {
  if (is_quartic) {
    N_VConst(4 * t * t * t, f);
    return 0;
  }
  const double pull = is_stiff ? 1e4 : 0;
  NV_Ith_S(f, 0) = NV_Ith_S(u, 1) - pull * (NV_Ith_S(u, 0) - sin(t));
  NV_Ith_S(f, 1) = -NV_Ith_S(u, 0) - pull * (NV_Ith_S(u, 1) - cos(t));
  return 0;
}

static int circleResidual(sunrealtype t, N_Vector u, N_Vector up, N_Vector f, void* data) {
  circle(t, u, f, data);
  N_VLinearSum(1, up, -1, f, f);
  return 0;
}

static int squares(sunrealtype t, N_Vector u, N_Vector v, N_Vector f, void* data) {
  N_VProd(u, u, f);
  N_VScale(-1, f, f);
  return 0;
}

static int squaresResidual(sunrealtype t, N_Vector u, N_Vector up, N_Vector v, N_Vector vp,
                           N_Vector f, void* data) {
  N_VProd(u, u, f);
  N_VLinearSum(1, vp, 1, f, f);
  return 0;
}

static void attach(int is_band) {
#ifdef DRIVER
  SUNTimerChoice choice = SUNTimerChoice_Create(y);
  SUNTimerChoice_SetFunction(choice, circle);
  MUST(SUNTimerChoice_AttachCVode(choice, mem, is_band ? "band" : "dense"));
#else
  SUNMatrix matrix = is_band ? SUNBandMatrix(2, 1, 1, context) : SUNDenseMatrix(2, 2, context);
  CALL(SetLinearSolver, (is_band ? SUNLinSol_Band : SUNLinSol_Dense)(y, matrix, context), matrix);
#endif
}

static void setStart(void) {
  NV_Ith_S(y, 0) = 0;
  NV_Ith_S(y, 1) = 1;
  circle(0, y, yp, NULL);
}

static void createForward(int steps) {
  setStart();
  mem = is_ida ? IDACreate(context) : CVodeCreate(has("adams") ? CV_ADAMS : CV_BDF, context);
  MUST(is_ida ? IDAInit(mem, circleResidual, 0, y, yp) : CVodeInit(mem, circle, 0, y));
  CALL(SStolerances, tolerance, tolerance);
  CALL(SetMaxNumSteps, UNLIMITED);
  if (has("suppressesAlgebraic")) {
    N_VConst(1, integral);
    MUST(IDASetId(mem, integral));
    MUST(IDASetSuppressAlg(mem, SUNTRUE));
  }
  if (!has("attachesLate")) attach(0);
  CALL(AdjInit, steps, has("hermite") ? CV_HERMITE : CV_POLYNOMIAL);
  if (has("attachesLate")) attach(0);
}

static void solveForward(double until) {
  sunrealtype t = 0;
  int checkpoints = 0;
  if (has("repeatsOrder")) CALL(SetMaxOrd, 5);
  MUST(is_ida ? IDASolveF(mem, until, &t, y, yp, IDA_NORMAL, &checkpoints)
              : CVodeF(mem, until, y, &t, CV_NORMAL, &checkpoints));
}

static int createBackward(void) {
  int which = 0;
  MUST(is_ida ? IDACreateB(mem, &which) : CVodeCreateB(mem, CV_BDF, &which));
  return which;
}

static void solveBackward(int which) {
  sunrealtype t = 0;
  N_VConst(0, integral);
  squares(end, y, integral, integrand, NULL);
  MUST(is_ida ? IDAInitB(mem, which, squaresResidual, end, integral, integrand)
              : CVodeInitB(mem, which, squares, end, integral));
  SUNMatrix matrix = SUNDenseMatrix(2, 2, context);
  CALL(SetLinearSolverB, which, SUNLinSol_Dense(y, matrix, context), matrix);
  CALL(SStolerancesB, which, tolerance / 10, tolerance / 10);
  CALL(SetMaxNumStepsB, which, UNLIMITED);
  MUST(is_ida ? IDASolveB(mem, 0, IDA_NORMAL) : CVodeB(mem, 0, CV_NORMAL));
  MUST(is_ida ? IDAGetB(mem, which, &t, integral, integrand) : CVodeGetB(mem, which, &t, integral));
}

/* Of a stored step of the first interval. */
static double errorOfPoint(void) {
  sunrealtype t = 0;
  int order = 0;
  CALL(GetAdjDataPointPolynomial, FEWEST_STEPS, &t, &order, y);
  return t > 0 && order > 0 ? fabs(NV_Ith_S(y, 0) - sin(t)) : 1;
}

static void solveAgainWithBand(void) {
  setStart();
  MUST(is_ida ? IDAReInit(mem, 0, y, yp) : CVodeReInit(mem, 0, y));
  MUST(is_ida ? IDAAdjReInit(mem) : CVodeAdjReInit(mem));
  attach(1);
  solveForward(end);
}

/* Only after a call has failed is one left. */
static void freeSolver(void) {
  if (!mem) return;
  (is_ida ? IDAFree : CVodeFree)(&mem);
  if (!mem) puts("freed");
}

int main(int argc, char** argv) {
  if (argc < 2) return 3;
  tolerance = strtod(argv[1], NULL);
  words = argv + 2;
  is_ida = has("ida");
  is_stiff = has("stiff");
  is_quartic = has("quartic");
  y = warmRod(2);
  yp = N_VClone(y);
  integral = N_VClone(y);
  integrand = N_VClone(y);
  atexit(freeSolver);
  double worst = 0, worst_point = 0;
  for (int steps = FEWEST_STEPS; steps <= MOST_STEPS; steps++) {
    createForward(steps);
    int which = has("createsEarly") ? createBackward() : -1;
    solveForward(end / 2);
    solveForward(end);
    if (has("shortensSteps")) CALL(SetMaxStep, 1e-3);
    if (which < 0) which = createBackward();
    solveBackward(which);
    worst = fmax(worst, fabs(NV_Ith_S(integral, 0) + NV_Ith_S(integral, 1) - end));
    if (has("readsPoints")) worst_point = fmax(worst_point, errorOfPoint());
    if (has("changesSolver")) solveAgainWithBand();
    (is_ida ? IDAFree : CVodeFree)(&mem);
  }
  printf("{\"error\": %.17g, \"point_error\": %.17g}\n", worst / tolerance,
         worst_point / tolerance);
  return 0;
}
