/* Solves a model with CVODE, IDAS, ARKODE or KINSOL. */
#include "model.h"

#include <arkode/arkode_arkstep.h>
#include <cvode/cvode.h>
#include <idas/idas.h>
#include <kinsol/kinsol.h>
#include <stdlib.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_spgmr.h>
#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>

#include "ailments/ailment.h"

/* Calls the function of that name in the model's package. */
#define CALL(name, ...)                                                                            \
  (isCvode()                 ? CVode##name(solver, __VA_ARGS__)                                    \
   : model->method == BY_IDA ? IDA##name(solver, __VA_ARGS__)                                      \
                             : ARK(name)(solver, __VA_ARGS__))

static const Model* model;
static SUNContext context;
static void* solver;
static N_Vector state, state_slope, tolerances;
static SUNMatrix matrix;
static SUNLinearSolver linear;
static long calls, earlier_steps;
static double reached; /* in the solver's unit */

/* The solver's numbers are the model's times these. */
static double units[MAX_UNKNOWNS], time_unit;

static int isCvode(void) { return model->method == BY_BDF || model->method == BY_ADAMS; }
static int isDifferential(int i) { return i < model->unknowns - model->algebraic; }

/* Scaling by such a factor rounds nothing. */
static double randomPowerOfTwo(unsigned* bits, int most) {
  *bits = *bits * 1664525U + 1013904223U;
  return ldexp(1, (int)((*bits >> 16) % (2U * (unsigned)most + 1)) - most);
}

static void chooseUnits(void) {
  const char* seed = getenv("MODEL_UNITS");
  unsigned bits = seed ? (unsigned)strtoul(seed, NULL, 10) * 2654435761U : 0;
  time_unit = seed && model->method != BY_KINSOL ? randomPowerOfTwo(&bits, 20) : 1;
  for (int i = 0; i < model->unknowns; i++) units[i] = seed ? randomPowerOfTwo(&bits, 30) : 1;
}

static double rowUnit(int i) { return isDifferential(i) ? units[i] / time_unit : units[i]; }

static void toModel(N_Vector y, double* values) {
  for (int i = 0; i < model->unknowns; i++) values[i] = NV_Ith_S(y, i) / units[i];
}

static int slopes(double t, N_Vector y, N_Vector f, void* data) {
  double values[MAX_UNKNOWNS];
  calls++;
  toModel(y, values);
  model->function(t / time_unit, values, NV_DATA_S(f));
  for (int i = 0; i < model->unknowns; i++) NV_Ith_S(f, i) *= rowUnit(i);
  return model->refuses_after > 0 && t / time_unit > model->refuses_after;
}

static int equations(N_Vector y, N_Vector f, void* data) { return slopes(0, y, f, data); }

static int residuals(double t, N_Vector y, N_Vector slope, N_Vector r, void* data) {
  slopes(t, y, r, data);
  for (int i = 0; isDifferential(i); i++) NV_Ith_S(r, i) -= NV_Ith_S(slope, i);
  return 0;
}

static int fillJacobian(N_Vector y, double slope_weight, SUNMatrix result) {
  double values[MAX_UNKNOWNS], entries[MAX_UNKNOWNS][MAX_UNKNOWNS] = {{0}};
  toModel(y, values);
  model->jacobian(values, entries);
  for (int i = 0; i < model->unknowns; i++) {
    for (int j = 0; j < model->unknowns; j++)
      SM_ELEMENT_D(result, i, j) = entries[i][j] * rowUnit(i) / units[j];
    if (isDifferential(i)) SM_ELEMENT_D(result, i, i) -= slope_weight;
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

/* Solves (shift + factor * diagonal) z = r. */
static int divideByDiagonal(N_Vector y, N_Vector r, N_Vector z, double shift, double factor) {
  double values[MAX_UNKNOWNS];
  toModel(y, values);
  for (int i = 0; i < model->unknowns; i++)
    NV_Ith_S(z, i) = NV_Ith_S(r, i) / (shift + factor * model->diagonal(values, i) / time_unit);
  return 0;
}

static int slopePreconditioner(double t, N_Vector y, N_Vector f, N_Vector r, N_Vector z,
                               double gamma, double delta, int side, void* data) {
  return divideByDiagonal(y, r, z, 1, -gamma);
}

static int residualPreconditioner(double t, N_Vector y, N_Vector slope, N_Vector f, N_Vector r,
                                  N_Vector z, double cj, double delta, void* data) {
  return divideByDiagonal(y, r, z, -cj, 1);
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

static void createCvode(void) {
  solver = CVodeCreate(model->method == BY_ADAMS ? CV_ADAMS : CV_BDF, context);
  CVodeInit(solver, slopes, 0, state);
  if (model->max_order) CVodeSetMaxOrd(solver, model->max_order);
  if (model->method == BY_ADAMS) {
    CVodeSetNonlinearSolver(solver, SUNNonlinSol_FixedPoint(state, 0, context));
  } else {
    CVodeSetLinearSolver(solver, linear, matrix);
  }
  if (model->jacobian) CVodeSetJacFn(solver, slopeJacobian);
  if (model->diagonal) CVodeSetPreconditioner(solver, NULL, slopePreconditioner);
}

static void createArkode(void) {
  const int implicit = model->method == BY_DIRK;
  solver = ARKStepCreate(implicit ? NULL : slopes, implicit ? slopes : NULL, 0, state, context);
  if (model->fixed_step > 0) ARK(SetFixedStep)(solver, model->fixed_step * time_unit);
  if (implicit) ARK(SetLinearSolver)(solver, linear, matrix);
  if (model->jacobian) ARK(SetJacFn)(solver, slopeJacobian);
  if (model->diagonal) ARK(SetPreconditioner)(solver, NULL, slopePreconditioner);
}

static void addSensitivities(void) {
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
  if (model->sensitivity_tolerance == 0) return;
  for (int p = 0; p < count; p++) {
    for (int i = 0; i < model->unknowns; i++)
      NV_Ith_S(s[p], i) = model->sensitivity_tolerance * units[i];
  }
  IDASensSVtolerances(solver, model->sensitivity_tolerance, s);
  IDASetSensErrCon(solver, SUNTRUE);
}

static void findSlope(void) {
  slopes(reached, state, state_slope, NULL);
  for (int i = model->unknowns - model->algebraic; i < model->unknowns; i++)
    NV_Ith_S(state_slope, i) = 0;
}

static void createIda(void) {
  N_Vector marks = N_VClone(state);
  for (int i = 0; i < model->unknowns; i++) NV_Ith_S(marks, i) = isDifferential(i);
  state_slope = N_VClone(state);
  findSlope();
  solver = IDACreate(context);
  IDAInit(solver, residuals, 0, state, state_slope);
  IDASetLinearSolver(solver, linear, matrix);
  if (model->max_order) IDASetMaxOrd(solver, model->max_order);
  if (model->jacobian) IDASetJacFn(solver, residualJacobian);
  if (model->diagonal) IDASetPreconditioner(solver, NULL, residualPreconditioner);
  if (model->marks_algebraic) IDASetId(solver, marks);
  IDASetSuppressAlg(solver, model->suppresses_algebraic);
  if (model->parameter_count) addSensitivities();
}

static int callSolver(double t, int takes_one_step) {
  const double output = t * time_unit;
  if (isCvode())
    return CVode(solver, output, state, &reached, takes_one_step ? CV_ONE_STEP : CV_NORMAL);
  if (model->method != BY_IDA)
    return ARK(Evolve)(solver, output, state, &reached, takes_one_step ? ARK_ONE_STEP : ARK_NORMAL);
  return IDASolve(solver, output, &reached, state, state_slope,
                  takes_one_step ? IDA_ONE_STEP : IDA_NORMAL);
}

int advanceTo(double t) { return callSolver(t, 0); }
int stepTowards(double t) { return callSolver(t, 1); }

int makeConsistent(double next_output) {
  return IDACalcIC(solver, IDA_YA_YDP_INIT, next_output * time_unit);
}

static long stepsSinceStart(void) {
  long steps = 0;
  CALL(GetNumSteps, &steps);
  return steps;
}

void restart(void) {
  const int implicit = model->method == BY_DIRK;
  earlier_steps += stepsSinceStart();
  if (isCvode()) {
    CVodeReInit(solver, reached, state);
  } else if (model->method == BY_IDA) {
    findSlope();
    IDAReInit(solver, reached, state, state_slope);
  } else {
    ARKStepReInit(solver, implicit ? NULL : slopes, implicit ? slopes : NULL, reached, state);
  }
}

double now(void) { return reached / time_unit; }
double valueOf(int i) { return NV_Ith_S(state, i) / units[i]; }
void setValue(int i, double value) { NV_Ith_S(state, i) = value * units[i]; }

void setAbsoluteTolerance(int i, double tolerance) {
  NV_Ith_S(tolerances, i) = tolerance * units[i];
  CALL(SVtolerances, model->rtol, tolerances);
}

static int driveToEnd(void) {
  const int outputs = model->stop_every > 0 ? (int)lround(model->end / model->stop_every) : 1;
  int flag = model->makes_consistent ? makeConsistent(model->end / outputs) : 0;
  for (int output = 1; output <= outputs && flag >= 0; output++) {
    const double t = model->end * output / outputs;
    if (model->stop_every > 0) CALL(SetStopTime, t * time_unit);
    flag = advanceTo(t);
    if (!model->at_stop || output == outputs) continue;
    model->at_stop();
    restart();
  }
  return flag;
}

static int integrate(long* steps) {
  (isCvode() ? createCvode : model->method == BY_IDA ? createIda : createArkode)();
  tolerances = N_VClone(state);
  for (int i = 0; i < model->unknowns; i++) NV_Ith_S(tolerances, i) = model->atol * units[i];
  CALL(SVtolerances, model->rtol, tolerances);
  CALL(SetMaxNumSteps, model->max_steps ? model->max_steps : -1);
  CALL(SetMaxStep, model->max_step * time_unit);
  if (model->min_step > 0) CALL(SetMinStep, model->min_step * time_unit);
  if (model->newton_coefficient > 0) CALL(SetNonlinConvCoef, model->newton_coefficient);
  if (model->max_error_test_failures) CALL(SetMaxErrTestFails, model->max_error_test_failures);
  const int flag = model->drive ? model->drive() : driveToEnd();
  *steps = earlier_steps + stepsSinceStart();
  (isCvode() ? CVodeFree : model->method == BY_IDA ? IDAFree : ARK(Free))(&solver);
  return flag;
}

static int solveEquations(long* iterations) {
  N_Vector scale = N_VClone(state), residual_scale = N_VClone(state);
  for (int i = 0; i < model->unknowns; i++) {
    const double size = model->residual_sizes[i] > 0 ? model->residual_sizes[i] : 1;
    NV_Ith_S(scale, i) = 1 / units[i];
    NV_Ith_S(residual_scale, i) = 1 / (units[i] * size);
  }
  solver = KINCreate(context);
  KINInit(solver, equations, state);
  KINSetLinearSolver(solver, linear, matrix);
  KINSetMaxNewtonStep(solver, model->max_newton_step);
  if (model->jacobian) KINSetJacFn(solver, systemJacobian);
  const int flag =
      KINSol(solver, state, model->line_search ? KIN_LINESEARCH : KIN_NONE, scale, residual_scale);
  KINGetNumNonlinSolvIters(solver, iterations);
  KINFree(&solver);
  return flag;
}

void solve(const Model* given) {
  model = given;
  chooseUnits();
  context = newContext();
  state = N_VNew_Serial(model->unknowns, context);
  for (int i = 0; i < model->unknowns; i++) setValue(i, model->start[i]);
  if (model->krylov_dimension) {
    linear = SUNLinSol_SPGMR(state, model->diagonal ? SUN_PREC_LEFT : SUN_PREC_NONE,
                             model->krylov_dimension, context);
  } else {
    matrix = SUNDenseMatrix(model->unknowns, model->unknowns, context);
    linear = SUNLinSol_Dense(state, matrix, context);
  }
  long steps = 0;
  const int flag = model->method == BY_KINSOL ? solveEquations(&steps) : integrate(&steps);
  printf("flag %d, steps %ld, calls %ld\n", flag, steps, calls);
  model = NULL;
}

int solveNamed(const NamedModel* models, int argc, char** argv) {
  for (; models->name; models++) {
    if (argc < 2) puts(models->name);
    if (argc < 2 || strcmp(argv[1], models->name) != 0) continue;
    const Model named = models->make();
    solve(&named);
    return 0;
  }
  return argc >= 2;
}
