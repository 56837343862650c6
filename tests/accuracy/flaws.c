/* A program that gets just one of its results wrong: flaws WHERE [COUNT].
 * It does so under a solver's name or a tolerance factor that holds 777. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cvodes/cvodes.h>
#include <kinsol/kinsol.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>

#include "../solvers/fixtures/compat.h"

enum { OUTPUTS = 4, STEPS_PER_CHECKPOINT = 5 };
static const double rtol = 1e-6, atol_ = 1e-9, flaw_size = 0.01;
static const char* where;
static int is_flawed;
static long count = 3, solve_number;
static SUNContext context;

static int is(const char* name) { return strcmp(where, name) == 0; }

/* The factor by which this part of the program is off. */
static double flaw(const char* name) { return is_flawed && is(name) ? 1 + flaw_size : 1; }

static void must(int flag) {
  if (flag < 0) exit(1);
}

/* Two thirds of the way through, where no regular sample would look. */
static long flawedPlace(void) { return 2 * count / 3; }

static int decay(sunrealtype t, N_Vector y, N_Vector rate, void* data) {
  (void)data;
  if (is_flawed && is("failure") && t > 0.6) return -1;
  N_VScale(solve_number == flawedPlace() ? -flaw("solve") : -1, y, rate);
  if (is("component")) NV_Ith_S(rate, flawedPlace()) *= flaw("component");
  /* A full wave, of which nothing is left at the end. */
  if (is_flawed && is("dense")) NV_Ith_S(rate, 0) += flaw_size * exp(-t) * sin(2 * M_PI * t);
  return 0;
}

/* Leaps from 0 to 1 at t = 0.5, within a time of 1e-5. */
static int front(sunrealtype t, N_Vector y, N_Vector rate, void* data) {
  (void)data;
  const double delay = !is_flawed ? 0 : is("front") ? 1e-6 : 0.1;
  const double goal = 1 / (1 + exp(fmin(1e5 * (0.5 + delay - t), 600)));
  N_VConst(1e5 * (goal - NV_Ith_S(y, 0)), rate);
  return 0;
}

static int sensitivity(int parameters, sunrealtype t, N_Vector y, N_Vector f, N_Vector* s,
                       N_Vector* rate, void* data, N_Vector work, N_Vector more_work) {
  (void)parameters, (void)t, (void)f, (void)data, (void)work, (void)more_work;
  N_VLinearSum(-1, s[0], -1, y, rate[0]);
  N_VLinearSum(-1, s[1], flaw("sensitivity"), y, rate[1]);
  return 0;
}

static int quadrature(sunrealtype t, N_Vector y, N_Vector rate, void* data) {
  (void)t, (void)data;
  N_VScale(flaw("quadrature"), y, rate);
  return 0;
}

static int alarmClock(sunrealtype t, N_Vector y, sunrealtype* value, void* data) {
  (void)y, (void)data;
  *value = t - 0.6 * flaw("root");
  return 0;
}

static int adjoint(sunrealtype t, N_Vector y, N_Vector lambda, N_Vector rate, void* data) {
  (void)t, (void)data;
  N_VLinearSum(1, lambda, flaw("backward"), y, rate);
  return 0;
}

static int cubic(N_Vector y, N_Vector residual, void* data) {
  (void)data;
  for (long i = 0; i < count; i++)
    NV_Ith_S(residual, i) = pow(NV_Ith_S(y, i), 3) - 2 * flaw("kinsol");
  return 0;
}

static void solveSystem(N_Vector y) {
  void* mem = KINCreate(context);
  N_Vector scale = N_VClone(y);
  N_VConst(1, scale);
  must(KINInit(mem, cubic, y));
  SUNMatrix matrix = SUNDenseMatrix(count, count, context);
  must(KINSetLinearSolver(mem, SUNLinSol_Dense(y, matrix, context), matrix));
  must(KINSol(mem, y, KIN_NONE, scale, scale));
}

static void* createIntegrator(N_Vector y) {
  const int has_front = is("front") || is("late_front");
  void* mem = CVodeCreate(has_front ? CV_BDF : CV_ADAMS, context);
  /* At rest, so that only the root's time can be wrong. */
  if (is("root")) N_VConst(0, y);
  if (has_front) N_VConst(0, y);
  must(CVodeInit(mem, has_front ? front : decay, 0, y));
  must(CVodeSStolerances(mem, rtol, has_front ? rtol : atol_));
  must(CVodeSetMaxNumSteps(mem, 100000));
  if (has_front) {
    SUNMatrix matrix = SUNDenseMatrix(1, 1, context);
    must(CVodeSetLinearSolver(mem, SUNLinSol_Dense(y, matrix, context), matrix));
  } else {
    must(CVodeSetNonlinearSolver(mem, SUNNonlinSol_FixedPoint(y, 0, context)));
  }
  return mem;
}

static void addParts(void* mem, N_Vector y) {
  if (is("root")) must(CVodeRootInit(mem, 1, alarmClock));
  if (is("quadrature")) must(CVodeQuadInit(mem, quadrature, y));
  if (!is("sensitivity")) return;
  N_Vector start[] = {y, y};
  must(CVodeSensInit(mem, 2, CV_STAGGERED, sensitivity, start));
  must(CVodeSensEEtolerances(mem));
  must(CVodeSetNonlinearSolverSensStg(mem, SUNNonlinSol_FixedPointSens(2, y, 0, context)));
}

static void solveBackward(void* mem, N_Vector y) {
  sunrealtype t = 0;
  int checkpoints = 0, which = 0;
  must(CVodeAdjInit(mem, STEPS_PER_CHECKPOINT, CV_HERMITE));
  must(CVodeF(mem, 1, y, &t, CV_NORMAL, &checkpoints));
  must(CVodeCreateB(mem, CV_ADAMS, &which));
  N_VConst(0, y);
  must(CVodeInitB(mem, which, adjoint, 1, y));
  must(CVodeSStolerancesB(mem, which, rtol, atol_));
  must(CVodeSetNonlinearSolverB(mem, which, SUNNonlinSol_FixedPoint(y, 0, context)));
  must(CVodeB(mem, 0, CV_NORMAL));
  must(CVodeGetB(mem, which, &t, y));
}

static void solveMany(void* mem, N_Vector y) {
  sunrealtype t = 0;
  const long last = is_flawed && is("fewer") ? count - 1 : count;
  for (solve_number = 0; solve_number < last; solve_number++) {
    N_VConst(1 + 1e-3 * (double)solve_number, y);
    must(CVodeReInit(mem, 0, y));
    must(CVode(mem, 0.1, y, &t, CV_NORMAL));
  }
}

static void solveByStep(void* mem, N_Vector y) {
  N_Vector between = N_VClone(y);
  int output = 1;
  for (sunrealtype t = 0; t < 1;) {
    must(CVode(mem, 1, y, &t, CV_ONE_STEP));
    for (; output < OUTPUTS && output <= t * OUTPUTS; output++)
      must(CVodeGetDky(mem, (double)output / OUTPUTS, 0, between));
  }
}

/* It carries on after a failure, as some programs do. */
static void solveToOutputs(void* mem, N_Vector y) {
  const double end = is_flawed && is("shorter") ? 0.5 : 1;
  sunrealtype t = 0;
  for (int i = 1; i <= OUTPUTS; i++) {
    if (CVode(mem, end * i / OUTPUTS, y, &t, CV_NORMAL) < 0) return;
  }
}

static void integrate(N_Vector y) {
  void* mem = createIntegrator(y);
  addParts(mem, y);
  if (is("backward")) {
    solveBackward(mem, y);
  } else if (is("solve") || is("fewer")) {
    solveMany(mem, y);
  } else if (is("dense")) {
    solveByStep(mem, y);
  } else {
    solveToOutputs(mem, y);
  }
}

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  where = argv[1];
  if (argc > 2) count = strtol(argv[2], NULL, 10);
  const char* name = getenv(is("kinsol") ? "SUNTIMER_TOLERANCE_FACTOR" : "SUNTIMER_SOLVER");
  is_flawed = name && strstr(name, "777");
  must(SUNContext_Create(NO_COMMUNICATOR, &context));
  N_Vector y = N_VNew_Serial(is("component") || is("kinsol") ? count : 1, context);
  N_VConst(1, y);
  (is("kinsol") ? solveSystem : integrate)(y);
  printf("first = %.9e\n", NV_Ith_S(y, 0) * flaw("printed"));
  return 0;
}
