/* The driver for IDA and, with SENSITIVITIES defined, for IDAS. The residual is y' - f. */
#ifdef SENSITIVITIES
#include <idas/idas.h>
#include <idas/idas_bbdpre.h>
#else
#include <ida/ida.h>
#include <ida/ida_bbdpre.h>
#endif

#include "../fixtures/solver.h"

static void subtractRhs(const Model* model, sunrealtype t, N_Vector y, N_Vector yp, N_Vector r) {
  modelRhs(model, t, y, r);
  N_VLinearSum(1, yp, -1, r, r);
}

static int residual(sunrealtype t, N_Vector y, N_Vector yp, N_Vector r, void* model) {
  subtractRhs(model, t, y, yp, r);
  return modelVisit(model, CALL_RHS);
}

static int localResidual(sunindextype size, sunrealtype t, N_Vector y, N_Vector yp, N_Vector r,
                         void* model) {
  subtractRhs(model, t, y, yp, r);
  return modelVisit(model, CALL_LOCAL_RHS);
}

static int communicate(sunindextype size, sunrealtype t, N_Vector y, N_Vector yp, void* model) {
  return modelVisit(model, CALL_COMMUNICATION);
}

static int jacobian(sunrealtype t, sunrealtype cj, N_Vector y, N_Vector yp, N_Vector r, SUNMatrix J,
                    void* model, N_Vector work1, N_Vector work2, N_Vector work3) {
  modelMatrix(model, cj, -1, y, J);
  return modelVisit(model, CALL_JACOBIAN);
}

static int timesSetup(sunrealtype t, N_Vector y, N_Vector yp, N_Vector r, sunrealtype cj,
                      void* model) {
  return modelVisit(model, CALL_JTIMES_SETUP);
}

static int times(sunrealtype t, N_Vector y, N_Vector yp, N_Vector r, N_Vector v, N_Vector Jv,
                 sunrealtype cj, void* model, N_Vector work1, N_Vector work2) {
  modelTimes(model, cj, -1, y, v, Jv);
  return modelVisit(model, CALL_JTIMES);
}

static int preSetup(sunrealtype t, N_Vector y, N_Vector yp, N_Vector r, sunrealtype cj,
                    void* model) {
  return modelVisit(model, CALL_PRE_SETUP);
}

static int preSolve(sunrealtype t, N_Vector y, N_Vector yp, N_Vector r, N_Vector b, N_Vector z,
                    sunrealtype cj, sunrealtype delta, void* model) {
  modelPrecondition(model, cj, -1, b, z);
  return modelVisit(model, CALL_PRE_SOLVE);
}

static int roots(sunrealtype t, N_Vector y, N_Vector yp, sunrealtype* g, void* model) {
  *g = modelRoot(y);
  return modelVisit(model, CALL_ROOTS);
}

static void create(Solver* solver) {
  const Setup* setup = &solver->setup;
  void* mem = IDACreate(solver->context);
  solver->mem = mem;
  MUST(IDAInit(mem, residual, solver->t, solver->y, solver->yp));
  MUST(IDASetUserData(mem, solver->model));
  MUST(IDASStolerances(mem, setup->rtol, setup->atol));
  MUST(IDASetMaxNumSteps(mem, setup->max_steps));
  MUST(IDASetMaxStep(mem, setup->max_step));
  MUST(IDASetId(mem, solver->ones));
  if (setup->weights) MUST(IDAWFtolerances(mem, modelWeights));
  if (setup->roots) MUST(IDARootInit(mem, 1, roots));
  if (setup->positive) MUST(IDASetConstraints(mem, solver->ones));
  MUST(IDASetLinearSolver(mem, solver->linear_solver, solver->matrix));
  if (setup->analytic) {
    MUST(solver->matrix ? IDASetJacFn(mem, jacobian) : IDASetJacTimes(mem, timesSetup, times));
  }
  if (solverUses(solver, "+user")) MUST(IDASetPreconditioner(mem, preSetup, preSolve));
  if (solverUses(solver, "+bbd")) {
    MUST(IDABBDPrecInit(mem, solver->model->size, 1, 1, 1, 1, 0, localResidual, communicate));
  }
}

static int advance(Solver* solver, sunrealtype t) {
  const int task = solver->setup.one_step ? IDA_ONE_STEP : IDA_NORMAL;
  return IDASolve(solver->mem, t, &solver->t, solver->y, solver->yp, task);
}

static void reinit(Solver* solver) {
  MUST(IDAReInit(solver->mem, solver->t, solver->y, solver->yp));
}

static void count(const Solver* solver, Counters* c) {
  void* mem = solver->mem;
  IDAGetNumSteps(mem, &c->steps);
  IDAGetNumResEvals(mem, &c->rhs_evals);
  IDAGetNumLinSolvSetups(mem, &c->linear_setups);
  IDAGetNumNonlinSolvIters(mem, &c->nonlinear_iterations);
  if (COUNTS_NONLINEAR_FAILURES) {
    IDAGetNumNonlinSolvConvFails(mem, &c->nonlinear_convergence_failures);
  }
  IDAGetNumStepSolveFails(mem, &c->step_solve_failures);
#if SINCE(7, 6)
  IDAGetNumConstraintFails(mem, &c->constraint_failures);
#endif
  IDAGetNumErrTestFails(mem, &c->error_test_failures);
  IDAGetNumGEvals(mem, &c->root_evals);
  IDAGetNumJacEvals(mem, &c->jacobian_evals);
  IDAGetNumLinResEvals(mem, &c->linear_rhs_evals);
  IDAGetNumJtimesEvals(mem, &c->jtimes_evals);
  IDAGetNumLinIters(mem, &c->linear_iterations);
  IDAGetNumLinConvFails(mem, &c->linear_convergence_failures);
  IDAGetNumPrecEvals(mem, &c->preconditioner_evals);
  IDAGetNumPrecSolves(mem, &c->preconditioner_solves);
  if (solverUses(solver, "+bbd")) IDABBDPrecGetNumGfnEvals(mem, &c->preconditioner_rhs_evals);
}

static void destroy(Solver* solver) { IDAFree(&solver->mem); }

static const Setup extras[] = {
    {.linear_solver = "dense", .roots = 1}, {.linear_solver = "band", .weights = 1}, {0}};

const Package DRIVER = {.name = PACKAGE_NAME,
                        .entry = "IDASolve",
                        .method = "BDF",
                        .extras = extras,
                        .side = SUN_PREC_LEFT,
                        .integrates = 1,
                        .counts_all_setups = 1,
                        .too_much_work = IDA_TOO_MUCH_WORK,
                        .create = create,
                        .advance = advance,
                        .reinit = reinit,
                        .count = count,
                        .destroy = destroy};
