/* Van der Pol's oscillator in CVODE or CVODES of any release from 6.0 on. Each model counts its own
 * calls, and checks that it is given its own data. */
#ifndef PRELOAD_MODEL_H
#define PRELOAD_MODEL_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef SENSITIVITIES
#include <cvodes/cvodes.h>
#else
#include <cvode/cvode.h>
#endif
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunmatrix/sunmatrix_dense.h>

#include "../../solvers/fixtures/compat.h"

typedef struct Model Model;
struct Model {
  SUNContext context;
  N_Vector y;
  SUNMatrix matrix;
  SUNLinearSolver linear_solver;
  void* cvode;
  CVRhsFn function;
  double damping;
  long calls;
  void (*hook)(Model* model); /* if set, runs in every call of the right-hand side */
};

static inline void require(int condition, const char* claim) {
  if (condition) return;
  printf("false: %s\n", claim);
  exit(1);
}

static inline int evaluate(CVRhsFn function, N_Vector y, N_Vector slope, void* data) {
  Model* model = (Model*)data;
  require(model->function == function, "a function gets its own model");
  NV_Ith_S(slope, 0) = NV_Ith_S(y, 1);
  NV_Ith_S(slope, 1) =
      model->damping * (1 - NV_Ith_S(y, 0) * NV_Ith_S(y, 0)) * NV_Ith_S(y, 1) - NV_Ith_S(y, 0);
  model->calls++;
  if (model->hook) model->hook(model);
  return 0;
}

/* Defines one more right-hand side, at an address of its own. */
#define DEFINE_RHS(name)                                                                           \
  static int name(sunrealtype t, N_Vector y, N_Vector slope, void* data) {                         \
    return evaluate(name, y, slope, data);                                                         \
  }

/* All but the solver object. */
static inline void modelPrepare(Model* model, double damping) {
  memset(model, 0, sizeof *model);
  model->damping = damping;
  SUNContext_Create(NO_COMMUNICATOR, &model->context);
  model->y = N_VNew_Serial(2, model->context);
  N_VConst(1, model->y);
  model->matrix = SUNDenseMatrix(2, 2, model->context);
  model->linear_solver = SUNLinSol_Dense(model->y, model->matrix, model->context);
}

static inline void modelAttach(Model* model, void* cvode, CVRhsFn function) {
  model->cvode = cvode;
  model->function = function;
  CVodeInit(cvode, function, 0, model->y);
  CVodeSetUserData(cvode, model);
  CVodeSStolerances(cvode, 1e-4, 1e-6);
  CVodeSetMaxNumSteps(cvode, -1);
  CVodeSetLinearSolver(cvode, model->linear_solver, model->matrix);
}

static inline void modelCreate(Model* model, CVRhsFn function, double damping) {
  modelPrepare(model, damping);
  modelAttach(model, CVodeCreate(CV_BDF, model->context), function);
}

static inline void modelSolve(Model* model, double end) {
  sunrealtype t = 0;
  require(CVode(model->cvode, end, model->y, &t, CV_NORMAL) >= 0, "the solve succeeds");
}

static inline void modelFree(Model* model) {
  CVodeFree(&model->cvode);
  SUNLinSolFree(model->linear_solver);
  SUNMatDestroy(model->matrix);
  N_VDestroy(model->y);
  SUNContext_Free(&model->context);
}

/* Prints the solution to the bit and the truth about the counts, and frees the model. */
static inline void modelFinish(Model* model) {
  long steps = 0;
  CVodeGetNumSteps(model->cvode, &steps);
  printf("{\"y\": \"%a %a\", \"calls\": %ld, \"steps\": %ld}\n", (double)NV_Ith_S(model->y, 0),
         (double)NV_Ith_S(model->y, 1), model->calls, steps);
  modelFree(model);
}

#endif
