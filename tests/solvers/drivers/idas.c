/* Quadratures, sensitivities and adjoints with IDAS. */
#include <idas/idas.h>

#include "../fixtures/sensitivities.h"

static int integrand(sunrealtype t, N_Vector y, N_Vector yp, N_Vector qp, void* model) {
  N_VScale(1, y, qp);
  return modelVisit(model, CALL_QUADRATURE);
}

/* r = v' + sign df/dy v */
static void linearResidual(const Model* model, sunrealtype sign, N_Vector y, N_Vector v,
                           N_Vector vp, N_Vector r) {
  modelTimes(model, 0, sign, y, v, r);
  N_VLinearSum(1, vp, 1, r, r);
}

static int sensitivityResidual(int count, sunrealtype t, N_Vector y, N_Vector yp, N_Vector r,
                               N_Vector* s, N_Vector* sp, N_Vector* rs, void* model, N_Vector work1,
                               N_Vector work2, N_Vector work3) {
  for (int i = 0; i < count; i++) linearResidual(model, -1, y, s[i], sp[i], rs[i]);
  return modelVisit(model, CALL_SENSITIVITY);
}

static int sensitivityIntegrand(int count, sunrealtype t, N_Vector y, N_Vector yp, N_Vector* s,
                                N_Vector* sp, N_Vector qp, N_Vector* qsp, void* model,
                                N_Vector work1, N_Vector work2, N_Vector work3) {
  for (int i = 0; i < count; i++) N_VScale(1, s[i], qsp[i]);
  return modelVisit(model, CALL_QUADRATURE_SENSITIVITY);
}

static int adjointResidual(sunrealtype t, N_Vector y, N_Vector yp, N_Vector lambda,
                           N_Vector lambda_p, N_Vector r, void* model) {
  linearResidual(model, 1, y, lambda, lambda_p, r);
  return modelVisit(model, CALL_BACKWARD_RHS);
}

static int adjointJacobian(sunrealtype t, sunrealtype cj, N_Vector y, N_Vector yp, N_Vector lambda,
                           N_Vector lambda_p, N_Vector r, SUNMatrix J, void* model, N_Vector work1,
                           N_Vector work2, N_Vector work3) {
  modelMatrix(model, cj, 1, y, J);
  return modelVisit(model, CALL_BACKWARD_JACOBIAN);
}

static int adjointIntegrand(sunrealtype t, N_Vector y, N_Vector yp, N_Vector lambda,
                            N_Vector lambda_p, N_Vector qp, void* model) {
  N_VProd(y, lambda, qp);
  return modelVisit(model, CALL_BACKWARD_QUADRATURE);
}

void addQuadrature(Solver* solver, Storage* storage) {
  MUST(IDAQuadInit(solver->mem, integrand, storage->q));
  MUST(IDAQuadSStolerances(solver->mem, solver->setup.rtol / 10, solver->setup.atol));
  MUST(IDASetQuadErrCon(solver->mem, 1));
}

void addSensitivities(Solver* solver, Storage* storage, Corrector corrector, int analytic) {
  const int method = corrector == STAGGERED ? IDA_STAGGERED : IDA_SIMULTANEOUS;
  MUST(IDASensInit(solver->mem, PARAMETER_COUNT, method, analytic ? sensitivityResidual : NULL,
                   storage->s, storage->sp));
  MUST(IDASetSensParams(solver->mem, solver->model->parameters, NULL, NULL));
  MUST(IDASensEEtolerances(solver->mem));
  MUST(IDASetSensErrCon(solver->mem, 1));
}

void addQuadratureSensitivities(Solver* solver, Storage* storage) {
  MUST(IDAQuadSensInit(solver->mem, sensitivityIntegrand, storage->qs));
}

MoreCounters moreCounters(const Solver* solver) {
  MoreCounters c;
  long failures;
  MUST(IDAGetQuadStats(solver->mem, &c.quadrature_evals, &failures));
  MUST(IDAGetSensStats(solver->mem, &c.sensitivity_evals, &c.rhs_evals_for_sensitivities,
                       &c.error_test_failures, &(long){0}));
  c.error_test_failures += failures;
  return c;
}

void forwardPass(Solver* solver, int hermite) {
  MUST(IDAAdjInit(solver->mem, 10, hermite ? IDA_HERMITE : IDA_POLYNOMIAL));
  MUST(IDASolveF(solver->mem, 1, &solver->t, solver->y, solver->yp, IDA_NORMAL, &(int){0}));
}

void* backwardPass(Solver* solver, Storage* storage) {
  void* mem = solver->mem;
  int which;
  modelTimes(solver->model, 0, -1, solver->y, storage->lambda, storage->lambda_p);
  MUST(IDACreateB(mem, &which));
  MUST(IDAInitB(mem, which, adjointResidual, 1, storage->lambda, storage->lambda_p));
  MUST(IDASetUserDataB(mem, which, solver->model));
  MUST(IDASStolerancesB(mem, which, solver->setup.rtol, solver->setup.atol));
  MUST(IDASetLinearSolverB(mem, which, storage->linear_solver, storage->matrix));
  MUST(IDASetJacFnB(mem, which, adjointJacobian));
  MUST(IDAQuadInitB(mem, which, adjointIntegrand, storage->lambda_q));
  MUST(IDASolveB(mem, 0, IDA_NORMAL));
  return IDAGetAdjIDABmem(mem, which);
}
