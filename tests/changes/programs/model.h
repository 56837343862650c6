/* Gives a model y' = f(t, y) to CVODES, IDAS or ARKODE, with a direct solver. */
#ifndef MODEL_H
#define MODEL_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <arkode/arkode_arkstep.h>
#include <cvodes/cvodes.h>
#include <idas/idas.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_dense.h>

enum { DENSE = -1, MOST_STEPS = 20000 };

typedef struct {
  CVRhsFn rates;
  double rtol, atol;
  int bandwidth; /* or DENSE */
  SUNContext context;
  N_Vector y, yp;
  SUNMatrix matrix;
  SUNLinearSolver solver;
  void* mem;
} Model;

static inline int is(const char* text, const char* word) { return strcmp(text, word) == 0; }

static inline void createState(Model* model, int unknowns, double value) {
  SUNContext_Create(0, &model->context);
  model->y = N_VNew_Serial(unknowns, model->context);
  model->yp = N_VClone(model->y);
  N_VConst(value, model->y);
}

static inline void createSolver(Model* model) {
  const sunindextype n = N_VGetLength(model->y);
  if (model->bandwidth == DENSE) {
    model->matrix = SUNDenseMatrix(n, n, model->context);
    model->solver = SUNLinSol_Dense(model->y, model->matrix, model->context);
  } else {
    model->matrix = SUNBandMatrix(n, model->bandwidth, model->bandwidth, model->context);
    model->solver = SUNLinSol_Band(model->y, model->matrix, model->context);
  }
}

static inline int residualOfModel(double t, N_Vector y, N_Vector yp, N_Vector r, void* data) {
  const int flag = ((const Model*)data)->rates(t, y, r, data);
  N_VLinearSum(1, yp, -1, r, r);
  return flag;
}

static inline void startIda(Model* model, IDAResFn residual) {
  createSolver(model);
  model->mem = IDACreate(model->context);
  IDAInit(model->mem, residual, 0, model->y, model->yp);
  IDASetUserData(model->mem, model);
  IDASStolerances(model->mem, model->rtol, model->atol);
  IDASetMaxNumSteps(model->mem, MOST_STEPS);
  IDASetLinearSolver(model->mem, model->solver, model->matrix);
}

static inline void start(Model* model, const char* package) {
  if (is(package, "ida")) {
    model->rates(0, model->y, model->yp, model);
    startIda(model, residualOfModel);
    return;
  }
  createSolver(model);
  if (is(package, "cvode")) {
    model->mem = CVodeCreate(CV_BDF, model->context);
    CVodeInit(model->mem, model->rates, 0, model->y);
    CVodeSStolerances(model->mem, model->rtol, model->atol);
    CVodeSetMaxNumSteps(model->mem, MOST_STEPS);
    CVodeSetLinearSolver(model->mem, model->solver, model->matrix);
    return;
  }
  model->mem = ARKStepCreate(NULL, model->rates, 0, model->y, model->context);
  ARKStepSStolerances(model->mem, model->rtol, model->atol);
  ARKStepSetMaxNumSteps(model->mem, MOST_STEPS);
  ARKStepSetLinearSolver(model->mem, model->solver, model->matrix);
}

static inline int advance(Model* model, const char* package, double end) {
  double t = 0;
  if (is(package, "ida")) return IDASolve(model->mem, end, &t, model->y, model->yp, IDA_NORMAL);
  if (is(package, "cvode")) return CVode(model->mem, end, model->y, &t, CV_NORMAL);
  return ARKStepEvolve(model->mem, end, model->y, &t, ARK_NORMAL);
}

#endif
