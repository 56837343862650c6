/* A model whose solution is known, driven in the ways that programs do: waves PACKAGE HABIT [SIZE].
 * It prints its true error, in units of its tolerances. */
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_spgmr.h>

#include "integrator.h"

enum { END = 8, WORKERS = 3, TASKS = 90, RESTARTS = 200 };
static const double rtol = 1e-5, atol_ = 1e-8;
static const char *package, *habit;
static int size = 4;
static double worst;

static int is(const char* name) { return strcmp(habit, name) == 0; }

static double phase(const Integrator* model, double t, int i) {
  return (1 + model->parameter) * t + i;
}

static double exact(const Integrator* model, double t, int i) {
  return 2 + sin(phase(model, t, i));
}

static int waves(sunrealtype t, N_Vector y, N_Vector rate, void* data) {
  static const double rates[] = {0.1, 1, 30, 1000};
  const Integrator* model = data;
  for (int i = 0; i < size; i++) {
    NV_Ith_S(rate, i) = (1 + model->parameter) * cos(phase(model, t, i)) -
                        rates[i % 4] * (NV_Ith_S(y, i) - exact(model, t, i));
  }
  return 0;
}

static int lorenz(sunrealtype t, N_Vector state, N_Vector rate, void* data) {
  (void)t, (void)data;
  for (int i = 0; i < size; i += 3) {
    const sunrealtype* y = &NV_Ith_S(state, i);
    NV_Ith_S(rate, i) = 10 * (y[1] - y[0]);
    NV_Ith_S(rate, i + 1) = y[0] * (28 - y[2]) - y[1];
    NV_Ith_S(rate, i + 2) = y[0] * y[1] - 8 * y[2] / 3;
  }
  return 0;
}

/* A fast, lightly damped mode under a slow load, on which BDF of order 3 to 5 is unstable. */
static int ringing(sunrealtype t, N_Vector state, N_Vector rate, void* data) {
  (void)data;
  const sunrealtype* y = NV_DATA_S(state);
  NV_Ith_S(rate, 0) = 3000 * (y[1] - 1);
  NV_Ith_S(rate, 1) = 3000 * (2 + 0.3 * sin(t) - y[0] - 0.04 * (y[1] - 1));
  return 0;
}

static int weigh(N_Vector y, N_Vector weights, void* data) {
  (void)data;
  for (int i = 0; i < size; i++) NV_Ith_S(weights, i) = 1 / (rtol * fabs(NV_Ith_S(y, i)) + atol_);
  return 0;
}

static int crossing(sunrealtype t, N_Vector y, sunrealtype* value, void* data) {
  (void)t, (void)data;
  *value = NV_Ith_S(y, 0) - 2.5;
  return 0;
}

/* Its scale does not matter on the right. On the left it makes every residual look small. */
static int shrink(sunrealtype t, N_Vector y, N_Vector f, N_Vector r, N_Vector z, sunrealtype gamma,
                  sunrealtype delta, int side, void* data) {
  (void)t, (void)y, (void)f, (void)gamma, (void)delta, (void)side, (void)data;
  N_VScale(1e-12, r, z);
  return 0;
}

static void setSolver(Integrator* model) {
  if (is("preconditioned") || is("misled")) {
    const int side = is("misled") ? SUN_PREC_LEFT : SUN_PREC_RIGHT;
    model->linear_solver = SUNLinSol_SPGMR(model->y, side, 0, model->context);
  } else if (is("banded")) {
    model->matrix = SUNBandMatrix(size, 0, 0, model->context);
    model->linear_solver = SUNLinSol_Band(model->y, model->matrix, model->context);
  } else {
    model->matrix = SUNDenseMatrix(size, size, model->context);
    model->linear_solver = SUNLinSol_Dense(model->y, model->matrix, model->context);
  }
  attachSolver(model);
  if (!model->matrix) must(CVodeSetPreconditioner(model->mem, NULL, shrink));
}

static void setUp(Integrator* model, double t, double parameter) {
  createIntegrator(model, package, is("chaos") ? lorenz : is("ringing") ? ringing : waves, size);
  model->t = t;
  model->parameter = parameter;
  for (int i = 0; i < size; i++) NV_Ith_S(model->y, i) = exact(model, t, i);
  startIntegrator(model);
  setSolver(model);
  if (is("vector")) {
    N_VConst(atol_, model->yp);
    must(CALL(model, SVtolerances, rtol, model->yp));
    if (model->package == WITH_IDA) must(IDACalcIC(model->mem, IDA_Y_INIT, 1));
  } else if (is("function")) {
    must(CALL(model, WFtolerances, weigh));
  } else {
    must(CALL(model, SStolerances, rtol, atol_));
  }
}

/* The tolerance grows by what a component changes in `rtol` times the elapsed time. */
static void noteError(const Integrator* model) {
  for (int i = 0; i < size; i++) {
    const double expected = exact(model, model->t, i);
    const double change = rtol * model->t * fabs(cos(phase(model, model->t, i)));
    const double tolerance = rtol * expected + atol_ + change;
    worst = fmax(worst, fabs(NV_Ith_S(model->y, i) - expected) / tolerance);
  }
}

/* Each worker takes a third of the tasks, and which ones depends on the process id. */
static void* work(void* argument) {
  const int* plan = argument;
  for (int task = 0; task < TASKS; task++) {
    if ((task * (1 + task / WORKERS % 2) + plan[1] * (task / WORKERS)) % WORKERS != plan[0])
      continue;
    Integrator model;
    const int are_twins = is("twins"); /* they differ only in a parameter */
    setUp(&model, are_twins ? 0 : 0.25 * task, are_twins ? 0.01 * task : 0);
    advance(&model, model.t + 2, CV_NORMAL);
    freeIntegrator(&model);
  }
  return NULL;
}

static void runWorkers(void) {
  pthread_t threads[WORKERS] = {0};
  int plans[WORKERS][2];
  for (int i = 0; i < WORKERS; i++) {
    plans[i][0] = i;
    plans[i][1] = (int)(getpid() % WORKERS);
    if (is("threads")) {
      pthread_create(&threads[i], NULL, work, plans[i]);
    } else if (fork() == 0) {
      work(plans[i]);
      _exit(0);
    }
  }
  for (int i = 0; i < WORKERS && is("threads"); i++) pthread_join(threads[i], NULL);
  while (wait(NULL) > 0) continue;
}

static void solve(Integrator* model) {
  if (is("chaos")) {
    for (int t = 1; t <= 60; t++) advance(model, t, CV_NORMAL);
  } else if (is("ringing")) {
    must(CVodeSetMaxNumSteps(model->mem, 10000000));
    advance(model, 60, CV_NORMAL);
  } else if (is("steps")) {
    while (model->t < END) {
      advance(model, END, CV_ONE_STEP);
      noteError(model);
    }
  } else if (is("restarts")) {
    for (int i = 1; i <= RESTARTS; i++) {
      advance(model, 0.04 * i, CV_NORMAL);
      noteError(model);
      startIntegrator(model);
    }
  } else if (is("roots")) {
    must(CVodeRootInit(model->mem, 1, crossing));
    for (int i = 0; i < 3; i++) advance(model, 100, CV_NORMAL);
  } else {
    for (int t = 1; t <= END; t++) {
      advance(model, t, CV_NORMAL);
      noteError(model);
    }
  }
}

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  package = argv[1];
  habit = argv[2];
  if (argc > 3) size = (int)strtol(argv[3], NULL, 10);
  if (is("pool") || is("twins") || is("threads")) {
    runWorkers();
    return 0;
  }
  Integrator model;
  setUp(&model, 0, 0);
  solve(&model);
  printf("%.17g\n", worst);
  freeIntegrator(&model);
  return 0;
}
