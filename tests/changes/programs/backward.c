/* backward cvode|ida HABIT: the derivative of a rod's last heat by one of its first temperatures,
 * from an adjoint run. With the habit `difference` it comes from two forward runs.
 *
 * The flow makes the Jacobian unsymmetric, and the loss makes it depend on the forward state.
 * Built with DRIVER, it offers its callbacks to a choice. */
#include <sunlinsol/sunlinsol_spgmr.h>

#include "model.h"

#ifdef DRIVER
#include <suntimer/choice.h>
static SUNTimerChoice choice;
#endif

enum { N = 60, VARIED = 20, STEPS_TO_A_CHECKPOINT = 30 };
static const double end = 0.2, from_left = 300, from_right = 200;
static const char* habit;
static double loss = 2; /* the backward problem's user data */
static long backward_calls, jacobian_calls, preconditioner_calls;

static double flow(const double* u, int i, double left, double right) {
  return (i ? left * u[i - 1] : 0) - (left + right) * u[i] + (i < N - 1 ? right * u[i + 1] : 0);
}

static int rates(double t, N_Vector y, N_Vector f, void* data) {
  const double* u = NV_DATA_S(y);
  for (int i = 0; i < N; i++) {
    NV_Ith_S(f, i) = flow(u, i, from_left, from_right) - loss * u[i] * u[i];
  }
  return 0;
}

static int jacobian(double t, N_Vector y, N_Vector f, SUNMatrix matrix, void* data, N_Vector work1,
                    N_Vector work2, N_Vector work3) {
  for (int i = 0; i < N; i++) {
    SM_ELEMENT_D(matrix, i, i) = -from_left - from_right - 2 * loss * NV_Ith_S(y, i);
    if (i > 0) SM_ELEMENT_D(matrix, i, i - 1) = from_left;
    if (i < N - 1) SM_ELEMENT_D(matrix, i, i + 1) = from_right;
  }
  return 0;
}

static int adjointRates(double t, N_Vector y, N_Vector lambda, N_Vector f, void* data) {
  const double *u = NV_DATA_S(y), *l = NV_DATA_S(lambda);
  backward_calls++;
  for (int i = 0; i < N; i++) {
    NV_Ith_S(f, i) = 2 * *(const double*)data * u[i] * l[i] - flow(l, i, from_right, from_left);
  }
  return 0;
}

static int adjointJacobian(double t, N_Vector y, N_Vector lambda, N_Vector f, SUNMatrix matrix,
                           void* data, N_Vector work1, N_Vector work2, N_Vector work3) {
  jacobian_calls++;
  for (int i = 0; i < N; i++) {
    SM_ELEMENT_D(matrix, i, i) = from_left + from_right + 2 * *(const double*)data * NV_Ith_S(y, i);
    if (i > 0) SM_ELEMENT_D(matrix, i, i - 1) = -from_right;
    if (i < N - 1) SM_ELEMENT_D(matrix, i, i + 1) = -from_left;
  }
  return 0;
}

static int adjointResidual(double t, N_Vector y, N_Vector yp, N_Vector lambda, N_Vector slope,
                           N_Vector r, void* data) {
  adjointRates(t, y, lambda, r, data);
  N_VLinearSum(1, slope, -1, r, r);
  return 0;
}

static int residualsJacobian(double t, double cj, N_Vector y, N_Vector yp, N_Vector lambda,
                             N_Vector slope, N_Vector r, SUNMatrix matrix, void* data,
                             N_Vector work1, N_Vector work2, N_Vector work3) {
  adjointJacobian(t, y, lambda, r, matrix, data, work1, work2, work3);
  SUNMatScaleAddI(-1 / cj, matrix);
  for (int k = 0; k < N * N; k++) SM_DATA_D(matrix)[k] *= cj;
  return 0;
}

static int precondition(double t, N_Vector y, N_Vector f, N_Vector r, N_Vector z, double gamma,
                        double delta, int side, void* data) {
  N_VScale(1 / (1 + fabs(gamma) * (from_left + from_right)), r, z);
  return 0;
}

static int preconditionBackward(double t, N_Vector y, N_Vector lambda, N_Vector f, N_Vector r,
                                N_Vector z, double gamma, double delta, int side, void* data) {
  preconditioner_calls += data == &loss;
  return precondition(t, y, f, r, z, gamma, delta, side, data);
}

static SUNLinearSolver gmres(const Model* model) {
  return SUNLinSol_SPGMR(model->y, SUN_PREC_LEFT, 20, model->context);
}

static int attachCvode(void* mem, int which, const Model* back) {
#ifdef DRIVER
  SUNTimerChoice_SetFunctionB(choice, adjointRates);
  SUNTimerChoice_SetJacobianB(choice, SUNMATRIX_DENSE, adjointJacobian);
  SUNTimerChoice_SetPreconditionerB(choice, NULL, preconditionBackward);
  if (is(habit, "forwardTypes")) SUNTimerChoice_SetFunction(choice, rates);
  return SUNTimerChoice_AttachCVodeB(choice, mem, which, "dense");
#else
  if (is(habit, "preconditioners")) {
    return CVodeSetLinearSolverB(mem, which, gmres(back), NULL) ||
           CVodeSetPreconditionerB(mem, which, NULL, preconditionBackward);
  }
  return CVodeSetLinearSolverB(mem, which, back->solver, back->matrix) ||
         (is(habit, "jacobian") && CVodeSetJacFnB(mem, which, adjointJacobian));
#endif
}

static int attachIda(void* mem, int which, const Model* back) {
#ifdef DRIVER
  SUNTimerChoice_SetFunctionIDAB(choice, adjointResidual);
  SUNTimerChoice_SetJacobianIDAB(choice, SUNMATRIX_DENSE, residualsJacobian);
  return SUNTimerChoice_AttachIDAB(choice, mem, which, "dense");
#else
  return IDASetLinearSolverB(mem, which, back->solver, back->matrix) ||
         (is(habit, "jacobian") && IDASetJacFnB(mem, which, residualsJacobian));
#endif
}

static int solveCvode(const Model* model, const Model* back) {
  void* mem = model->mem;
  double t = 0;
  int which = 0, checkpoints = 0;
  if (is(habit, "preconditioners") || is(habit, "forwardPreconditioner")) {
    CVodeSetLinearSolver(mem, gmres(model), NULL);
    CVodeSetPreconditioner(mem, NULL, precondition);
  }
  if (is(habit, "jacobian")) CVodeSetJacFn(mem, jacobian);
  CVodeAdjInit(mem, STEPS_TO_A_CHECKPOINT, CV_HERMITE);
  if (CVodeF(mem, end, model->y, &t, CV_NORMAL, &checkpoints) < 0) return 1;
  CVodeCreateB(mem, CV_BDF, &which);
  CVodeInitB(mem, which, adjointRates, end, back->y);
  CVodeSetUserDataB(mem, which, &loss);
  CVodeSStolerancesB(mem, which, model->rtol, model->atol);
  if (attachCvode(mem, which, back)) return 1;
  if (is(habit, "restart")) {
    if (CVodeB(mem, end / 2, CV_NORMAL) < 0 || CVodeGetB(mem, which, &t, back->y)) return 1;
    CVodeReInitB(mem, which, t, back->y);
  }
  return CVodeB(mem, 0, CV_NORMAL) < 0 || CVodeGetB(mem, which, &t, back->y);
}

static int solveIda(const Model* model, const Model* back) {
  void* mem = model->mem;
  double t = 0;
  int which = 0, checkpoints = 0;
  IDAAdjInit(mem, STEPS_TO_A_CHECKPOINT, IDA_HERMITE);
  if (IDASolveF(mem, end, &t, model->y, model->yp, IDA_NORMAL, &checkpoints) < 0) return 1;
  adjointRates(end, model->y, back->y, back->yp, &loss);
  if (is(habit, "initialConditions")) N_VScale(0.5, back->yp, back->yp);
  IDACreateB(mem, &which);
  IDAInitB(mem, which, adjointResidual, end, back->y, back->yp);
  IDASetUserDataB(mem, which, &loss);
  IDASStolerancesB(mem, which, model->rtol, model->atol);
  if (attachIda(mem, which, back)) return 1;
  if (is(habit, "initialConditions")) {
    IDASetIdB(mem, which, back->y); /* all ones */
    if (IDACalcICB(mem, which, 0.99 * end, model->y, model->yp)) return 1;
  }
  if (is(habit, "restart")) {
    if (IDASolveB(mem, end / 2, IDA_NORMAL) < 0) return 1;
    IDAGetB(mem, which, &t, back->y, back->yp);
    IDAReInitB(mem, which, t, back->y, back->yp);
  }
  return IDASolveB(mem, 0, IDA_NORMAL) < 0 || IDAGetB(mem, which, &t, back->y, back->yp);
}

static double lastHeat(double change) {
  Model model = {.rates = rates, .rtol = 1e-10, .atol = 1e-13, .bandwidth = 1};
  createState(&model, N, 1);
  NV_Ith_S(model.y, VARIED) += change;
  start(&model, "cvode");
  return advance(&model, "cvode", end) < 0 ? (double)NAN : N_VL1Norm(model.y);
}

int main(int argc, char** argv) {
  const double change = 0.01;
  habit = argv[2];
  if (is(habit, "difference")) {
    printf("{\"gradient\":%.10g}\n", (lastHeat(change) - lastHeat(-change)) / (2 * change));
    return 0;
  }
  Model model = {.rates = rates, .rtol = 1e-7, .atol = 1e-12, .bandwidth = DENSE};
  createState(&model, N, 1);
  start(&model, argv[1]);
  Model back = model;
  back.y = N_VClone(model.y);
  back.yp = N_VClone(model.y);
  N_VConst(1, back.y);
  createSolver(&back);
#ifdef DRIVER
  choice = SUNTimerChoice_Create(back.y);
#endif
  if ((is(argv[1], "ida") ? solveIda : solveCvode)(&model, &back)) return 1;
  printf("{\"gradient\":%.10g,\"backward_calls\":%ld,\"jacobians\":%ld,\"preconditioners\":%ld}\n",
         NV_Ith_S(back.y, VARIED), backward_calls, jacobian_calls, preconditioner_calls);
  (is(argv[1], "ida") ? IDAFree : CVodeFree)(&model.mem);
#ifdef DRIVER
  SUNTimerChoice_Free(&choice);
#endif
  return 0;
}
