/* Several solvers at once, in the way that the argument names. */
#include <pthread.h>
#include <string.h>

#define SENSITIVITIES
#include "model.h"

DEFINE_RHS(firstRhs)
DEFINE_RHS(secondRhs)

enum { MODELS = 6 };

static void createAll(Model* models) {
  for (int i = 0; i < MODELS; i++) modelCreate(&models[i], i % 2 ? firstRhs : secondRhs, 1 + i);
}

static void inTurns(void) {
  Model models[MODELS];
  createAll(models);
  for (int end = 1; end <= 20; end++) {
    for (int i = 0; i < MODELS; i++) modelSolve(&models[i], end);
  }
  for (int i = 0; i < MODELS; i++) {
#if SINCE(6, 3)
    void* data = NULL;
    CVodeGetUserData(models[i].cvode, &data);
    require(data == &models[i], "the user's data reads back");
#endif
    modelFinish(&models[i]);
  }
}

/* Each thread goes on with a solver that another made, and makes and frees many of its own. */
static void* work(void* data) {
  Model* given = data;
  for (int end = 1; end <= 200; end++) {
    Model own;
    modelCreate(&own, end % 2 ? firstRhs : secondRhs, 2);
    modelSolve(given, end);
    modelSolve(&own, 0.1);
    given->calls += own.calls;
    modelFree(&own);
  }
  return NULL;
}

static void inThreads(void) {
  Model models[MODELS];
  pthread_t threads[MODELS];
  createAll(models);
  for (int i = 0; i < MODELS; i++) pthread_create(&threads[i], NULL, work, &models[i]);
  for (int i = 0; i < MODELS; i++) pthread_join(threads[i], NULL);
  for (int i = 0; i < MODELS; i++) modelFinish(&models[i]);
}

static Model inner;

static void advanceInner(Model* outer) { modelSolve(&inner, 0.01 * (double)outer->calls); }

static void nested(void) {
  Model outer;
  modelCreate(&outer, firstRhs, 5);
  modelCreate(&inner, secondRhs, 3);
  outer.hook = advanceInner;
  modelSolve(&outer, 10);
  modelFinish(&outer);
  modelFinish(&inner);
}

static int backwardRhs(sunrealtype t, N_Vector y, N_Vector adjoint, N_Vector slope, void* data) {
  ((Model*)data)->calls++;
  N_VLinearSum(1, adjoint, -1, y, slope);
  return 0;
}

/* It has so few steps between checkpoints that the forward problem is solved again. */
static void adjoint(void) {
  Model forward, backward;
  sunrealtype t = 0;
  int checkpoints = 0, which = 0;
  modelCreate(&forward, firstRhs, 2);
  modelPrepare(&backward, 0);
  CVodeAdjInit(forward.cvode, 10, CV_HERMITE);
  require(CVodeF(forward.cvode, 5, forward.y, &t, CV_NORMAL, &checkpoints) >= 0, "CVodeF succeeds");
  CVodeCreateB(forward.cvode, CV_BDF, &which);
  CVodeInitB(forward.cvode, which, backwardRhs, 5, backward.y);
  CVodeSetUserDataB(forward.cvode, which, &backward);
  CVodeSStolerancesB(forward.cvode, which, 1e-4, 1e-6);
  CVodeSetLinearSolverB(forward.cvode, which, backward.linear_solver, backward.matrix);
  require(checkpoints > 2 && CVodeB(forward.cvode, 0, CV_NORMAL) >= 0, "CVodeB succeeds");
  CVodeGetB(forward.cvode, which, &t, backward.y);
  printf("{\"y\": \"%a\", \"calls\": %ld}\n", (double)NV_Ith_S(backward.y, 0), backward.calls);
  modelFinish(&forward);
  modelFree(&backward);
}

/* SUNDIALS reports each of these mistakes itself. */
static void misused(void) {
  Model model;
  sunrealtype t = 0;
  void* none = NULL;
  modelPrepare(&model, 1);
  void* cvode = CVodeCreate(CV_BDF, model.context);
  const int flags[] = {
      CVodeCreate(-1, model.context) != NULL,  CVode(NULL, 1, model.y, &t, CV_NORMAL),
      CVodeInit(cvode, NULL, 0, model.y),      CVodeSetJacFn(cvode, NULL),
      CVodeSetLinearSolver(cvode, NULL, NULL), CVodeSVtolerances(cvode, 1e-4, NULL),
      CVode(cvode, 1, model.y, &t, CV_NORMAL)};
  for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) printf("{\"flag\": %d}\n", flags[i]);
  CVodeFree(&none);
  modelAttach(&model, cvode, firstRhs);
  modelSolve(&model, 1);
  modelFinish(&model);
}

int main(int argc, char** argv) {
  static const struct {
    const char* name;
    void (*run)(void);
  } cases[] = {{"turns", inTurns},
               {"threads", inThreads},
               {"nested", nested},
               {"adjoint", adjoint},
               {"misused", misused}};
  for (size_t i = 0; argc == 2 && i < sizeof cases / sizeof *cases; i++) {
    if (strcmp(argv[1], cases[i].name) != 0) continue;
    cases[i].run();
    return 0;
  }
  return 2;
}
