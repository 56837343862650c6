/* Solves a model with CVODE, IDAS, ARKODE or KINSOL, and a dense linear solver. */
#include "model.h"

#include <arkode/arkode_arkstep.h>
#include <cvode/cvode.h>
#include <idas/idas.h>
#include <kinsol/kinsol.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>

#include "ailments/ailment.h"

#if SUNDIALS_VERSION_MAJOR * 100 + SUNDIALS_VERSION_MINOR < 701
#define ARK(name) ARKStep##name
#else
#define ARK(name) ARKode##name
#endif

static const Model* model;
static SUNContext context;
static N_Vector state;
static SUNMatrix matrix;
static SUNLinearSolver linear;
static long calls, steps;

static int isDifferential(int i) { return i < model->unknowns - model->algebraic; }

static int slopes(double t, N_Vector y, N_Vector f, void* data) {
  calls++;
  model->function(t, NV_DATA_S(y), NV_DATA_S(f));
  return model->refuses_after > 0 && t > model->refuses_after;
}

static int equations(N_Vector y, N_Vector f, void* data) { return slopes(0, y, f, data); }

static int residuals(double t, N_Vector y, N_Vector slope, N_Vector r, void* data) {
  slopes(t, y, r, data);
  for (int i = 0; isDifferential(i); i++) NV_Ith_S(r, i) -= NV_Ith_S(slope, i);
  return 0;
}

static int fillJacobian(N_Vector y, double slope_weight, SUNMatrix result) {
  double entries[MAX_UNKNOWNS][MAX_UNKNOWNS] = {{0}};
  model->jacobian(NV_DATA_S(y), entries);
  for (int i = 0; i < model->unknowns; i++) {
    if (isDifferential(i)) entries[i][i] -= slope_weight;
    for (int j = 0; j < model->unknowns; j++) SM_ELEMENT_D(result, i, j) = entries[i][j];
  }
  return 0;
}

static int slopeJacobian(double t, N_Vector y, N_Vector f, SUNMatrix result, void* data,
                         N_Vector work1, N_Vector work2, N_Vector work3) {
  return fillJacobian(y, 0, result);
}

static int residualJacobian(double t, double cj, N_Vector y, N_Vector slope, N_Vector r,
                            SUNMatrix result, void* data, N_Vector work1, N_Vector work2,
                            N_Vector work3) {
  return fillJacobian(y, cj, result);
}

static int systemJacobian(N_Vector y, N_Vector f, SUNMatrix result, void* data, N_Vector work1,
                          N_Vector work2) {
  return fillJacobian(y, 0, result);
}

static int sensitivityResiduals(int count, double t, N_Vector y, N_Vector slope, N_Vector r,
                                N_Vector* s, N_Vector* s_slope, N_Vector* s_r, void* data,
                                N_Vector work1, N_Vector work2, N_Vector work3) {
  double *values[MAX_UNKNOWNS] = {NULL}, *results[MAX_UNKNOWNS] = {NULL};
  for (int p = 0; p < count; p++) {
    values[p] = NV_DATA_S(s[p]);
    results[p] = NV_DATA_S(s_r[p]);
  }
  calls++;
  model->sensitivity(t, NV_DATA_S(y), count, values, results);
  for (int p = 0; p < count; p++) N_VLinearSum(1, s_r[p], -1, s_slope[p], s_r[p]);
  return 0;
}

static long maxSteps(void) { return model->max_steps ? model->max_steps : -1; }

static int outputCount(void) {
  return model->stop_every > 0 ? (int)lround(model->end / model->stop_every) : 1;
}

static double outputTime(int output) { return model->end * output / outputCount(); }

static int byCvode(void) {
  void* solver = CVodeCreate(model->method == BY_ADAMS ? CV_ADAMS : CV_BDF, context);
  CVodeInit(solver, slopes, 0, state);
  CVodeSStolerances(solver, model->rtol, model->atol);
  CVodeSetMaxNumSteps(solver, maxSteps());
  CVodeSetMaxStep(solver, model->max_step);
  if (model->max_order) CVodeSetMaxOrd(solver, model->max_order);
  if (model->method == BY_ADAMS) {
    CVodeSetNonlinearSolver(solver, SUNNonlinSol_FixedPoint(state, 0, context));
  } else {
    CVodeSetLinearSolver(solver, linear, matrix);
  }
  if (model->jacobian) CVodeSetJacFn(solver, slopeJacobian);
  int flag = 0;
  double t = 0;
  for (int output = 1; output <= outputCount() && flag >= 0; output++) {
    if (model->stop_every > 0) CVodeSetStopTime(solver, outputTime(output));
    flag = CVode(solver, outputTime(output), state, &t, CV_NORMAL);
    if (!model->at_stop || output == outputCount()) continue;
    model->at_stop();
    CVodeReInit(solver, t, state);
  }
  CVodeGetNumSteps(solver, &steps);
  CVodeFree(&solver);
  return flag;
}

static int byArkode(void) {
  const int implicit = model->method == BY_DIRK;
  void* solver =
      ARKStepCreate(implicit ? NULL : slopes, implicit ? slopes : NULL, 0, state, context);
  ARK(SStolerances)(solver, model->rtol, model->atol);
  ARK(SetMaxNumSteps)(solver, maxSteps());
  ARK(SetMaxStep)(solver, model->max_step);
  if (model->fixed_step > 0) ARK(SetFixedStep)(solver, model->fixed_step);
  if (implicit) ARK(SetLinearSolver)(solver, linear, matrix);
  if (model->jacobian) ARK(SetJacFn)(solver, slopeJacobian);
  int flag = 0;
  double t = 0;
  for (int output = 1; output <= outputCount() && flag >= 0; output++) {
    if (model->stop_every > 0) ARK(SetStopTime)(solver, outputTime(output));
    flag = ARK(Evolve)(solver, outputTime(output), state, &t, ARK_NORMAL);
  }
  ARK(GetNumSteps)(solver, &steps);
  ARK(Free)(&solver);
  return flag;
}

static void addSensitivities(void* solver) {
  const int count = model->parameter_count;
  N_Vector *s = N_VCloneVectorArray(count, state), *s_slope = N_VCloneVectorArray(count, state);
  double *values[MAX_UNKNOWNS] = {NULL}, *results[MAX_UNKNOWNS] = {NULL};
  for (int p = 0; p < count; p++) {
    N_VConst(0, s[p]);
    values[p] = NV_DATA_S(s[p]);
    results[p] = NV_DATA_S(s_slope[p]);
    N_VConst(0, s_slope[p]);
  }
  if (model->sensitivity) model->sensitivity(0, NV_DATA_S(state), count, values, results);
  IDASensInit(solver, count, IDA_SIMULTANEOUS, model->sensitivity ? sensitivityResiduals : NULL, s,
              s_slope);
  IDASetSensParams(solver, model->parameters, model->parameters, NULL);
  IDASensEEtolerances(solver);
}

static int byIda(void) {
  N_Vector slope = N_VClone(state), marks = N_VClone(state);
  slopes(0, state, slope, NULL);
  for (int i = 0; i < model->unknowns; i++) NV_Ith_S(marks, i) = isDifferential(i);
  N_VProd(marks, slope, slope);
  void* solver = IDACreate(context);
  IDAInit(solver, residuals, 0, state, slope);
  IDASStolerances(solver, model->rtol, model->atol);
  IDASetMaxNumSteps(solver, maxSteps());
  IDASetMaxStep(solver, model->max_step);
  IDASetLinearSolver(solver, linear, matrix);
  if (model->max_order) IDASetMaxOrd(solver, model->max_order);
  if (model->jacobian) IDASetJacFn(solver, residualJacobian);
  if (model->marks_algebraic) IDASetId(solver, marks);
  IDASetSuppressAlg(solver, model->suppresses_algebraic);
  if (model->parameter_count) addSensitivities(solver);
  int flag = model->makes_consistent ? IDACalcIC(solver, IDA_YA_YDP_INIT, outputTime(1)) : 0;
  double t = 0;
  for (int output = 1; output <= outputCount() && flag >= 0; output++) {
    if (model->stop_every > 0) IDASetStopTime(solver, outputTime(output));
    flag = IDASolve(solver, outputTime(output), &t, state, slope, IDA_NORMAL);
  }
  IDAGetNumSteps(solver, &steps);
  IDAFree(&solver);
  return flag;
}

static int byKinsol(void) {
  N_Vector scale = N_VClone(state);
  N_VConst(1, scale);
  void* solver = KINCreate(context);
  KINInit(solver, equations, state);
  KINSetLinearSolver(solver, linear, matrix);
  KINSetMaxNewtonStep(solver, model->max_newton_step);
  if (model->jacobian) KINSetJacFn(solver, systemJacobian);
  const int flag =
      KINSol(solver, state, model->line_search ? KIN_LINESEARCH : KIN_NONE, scale, scale);
  KINGetNumNonlinSolvIters(solver, &steps);
  KINFree(&solver);
  return flag;
}

void solve(const Model* given) {
  static int (*const by[])(void) = {
      [BY_BDF] = byCvode,   [BY_ADAMS] = byCvode, [BY_IDA] = byIda,
      [BY_DIRK] = byArkode, [BY_ERK] = byArkode,  [BY_KINSOL] = byKinsol};
  model = given;
  context = newContext();
  state = N_VNew_Serial(model->unknowns, context);
  for (int i = 0; i < model->unknowns; i++) NV_Ith_S(state, i) = model->start[i];
  matrix = SUNDenseMatrix(model->unknowns, model->unknowns, context);
  linear = SUNLinSol_Dense(state, matrix, context);
  const int flag = by[model->method]();
  printf("flag %d, steps %ld, calls %ld\n", flag, steps, calls);
  model = NULL;
}
