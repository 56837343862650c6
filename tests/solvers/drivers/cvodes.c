/* Quadratures, sensitivities and adjoints with CVODES. */
#include <cvodes/cvodes.h>

#include "../fixtures/sensitivities.h"

static int integrand(sunrealtype t, N_Vector y, N_Vector qp, void* model) {
  N_VScale(1, y, qp);
  return modelVisit(model, CALL_QUADRATURE);
}

static int sensitivityRhs(int count, sunrealtype t, N_Vector y, N_Vector f, N_Vector* s,
                          N_Vector* sp, void* model, N_Vector work1, N_Vector work2) {
  for (int i = 0; i < count; i++) modelTimes(model, 0, 1, y, s[i], sp[i]);
  return modelVisit(model, CALL_SENSITIVITY);
}

static int sensitivityIntegrand(int count, sunrealtype t, N_Vector y, N_Vector* s, N_Vector qp,
                                N_Vector* qsp, void* model, N_Vector work1, N_Vector work2) {
  for (int i = 0; i < count; i++) N_VScale(1, s[i], qsp[i]);
  return modelVisit(model, CALL_QUADRATURE_SENSITIVITY);
}

static int adjointRhs(sunrealtype t, N_Vector y, N_Vector lambda, N_Vector lambda_p, void* model) {
  modelTimes(model, 0, -1, y, lambda, lambda_p);
  return modelVisit(model, CALL_BACKWARD_RHS);
}

static int adjointJacobian(sunrealtype t, N_Vector y, N_Vector lambda, N_Vector f, SUNMatrix J,
                           void* model, N_Vector work1, N_Vector work2, N_Vector work3) {
  modelMatrix(model, 0, -1, y, J);
  return modelVisit(model, CALL_BACKWARD_JACOBIAN);
}

static int adjointIntegrand(sunrealtype t, N_Vector y, N_Vector lambda, N_Vector qp, void* model) {
  N_VProd(y, lambda, qp);
  return modelVisit(model, CALL_BACKWARD_QUADRATURE);
}

void addQuadrature(Solver* solver, Storage* storage) {
  MUST(CVodeQuadInit(solver->mem, integrand, storage->q));
  MUST(CVodeQuadSStolerances(solver->mem, solver->setup.rtol / 10, solver->setup.atol));
  MUST(CVodeSetQuadErrCon(solver->mem, 1));
}

void addSensitivities(Solver* solver, Storage* storage, Corrector corrector, int analytic) {
  const int method = corrector == STAGGERED ? CV_STAGGERED : CV_SIMULTANEOUS;
  MUST(CVodeSensInit(solver->mem, PARAMETER_COUNT, method, analytic ? sensitivityRhs : NULL,
                     storage->s));
  MUST(CVodeSetSensParams(solver->mem, solver->model->parameters, NULL, NULL));
  MUST(CVodeSensEEtolerances(solver->mem));
  MUST(CVodeSetSensErrCon(solver->mem, 1));
}

void addQuadratureSensitivities(Solver* solver, Storage* storage) {
  MUST(CVodeQuadSensInit(solver->mem, sensitivityIntegrand, storage->qs));
}

MoreCounters moreCounters(const Solver* solver) {
  MoreCounters c;
  long failures;
  MUST(CVodeGetQuadStats(solver->mem, &c.quadrature_evals, &failures));
  MUST(CVodeGetSensStats(solver->mem, &c.sensitivity_evals, &c.rhs_evals_for_sensitivities,
                         &c.error_test_failures, &(long){0}));
  c.error_test_failures += failures;
  return c;
}

void forwardPass(Solver* solver, int hermite) {
  MUST(CVodeAdjInit(solver->mem, 10, hermite ? CV_HERMITE : CV_POLYNOMIAL));
  MUST(CVodeF(solver->mem, 1, solver->y, &solver->t, CV_NORMAL, &(int){0}));
}

void* backwardPass(Solver* solver, Storage* storage) {
  void* mem = solver->mem;
  int which;
  MUST(CVodeCreateB(mem, CV_BDF, &which));
  MUST(CVodeInitB(mem, which, adjointRhs, 1, storage->lambda));
  MUST(CVodeSetUserDataB(mem, which, solver->model));
  MUST(CVodeSStolerancesB(mem, which, solver->setup.rtol, solver->setup.atol));
  MUST(CVodeSetLinearSolverB(mem, which, storage->linear_solver, storage->matrix));
  MUST(CVodeSetJacFnB(mem, which, adjointJacobian));
  MUST(CVodeQuadInitB(mem, which, adjointIntegrand, storage->lambda_q));
  MUST(CVodeB(mem, 0, CV_NORMAL));
  return CVodeGetAdjCVodeBmem(mem, which);
}
