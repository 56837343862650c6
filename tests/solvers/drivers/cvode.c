/* The driver for CVODE and, with SENSITIVITIES defined, for CVODES. */
#include <string.h>

#ifdef SENSITIVITIES
#include <cvodes/cvodes.h>
#include <cvodes/cvodes_bandpre.h>
#include <cvodes/cvodes_bbdpre.h>
#include <cvodes/cvodes_diag.h>
#else
#include <cvode/cvode.h>
#include <cvode/cvode_bandpre.h>
#include <cvode/cvode_bbdpre.h>
#include <cvode/cvode_diag.h>
#endif
#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>

#include "../fixtures/ode.h"
#include "../fixtures/solver.h"

static int linearSystem(sunrealtype t, N_Vector y, N_Vector f, SUNMatrix A, int reuse, int* fresh,
                        sunrealtype gamma, void* model, N_Vector work1, N_Vector work2,
                        N_Vector work3) {
  modelMatrix(model, 1, -gamma, y, A);
  *fresh = 1;
  return modelVisit(model, CALL_LINEAR_SYSTEM);
}

static void attachLinearSolver(Solver* solver) {
  void* mem = solver->mem;
  const sunindextype n = solver->model->size;
  MUST(CVodeSetLinearSolver(mem, solver->linear_solver, solver->matrix));
  if (solver->setup.linear_system) MUST(CVodeSetLinSysFn(mem, linearSystem));
  if (solver->setup.analytic) {
    MUST(solver->matrix ? CVodeSetJacFn(mem, odeJacobian)
                        : CVodeSetJacTimes(mem, odeTimesSetup, odeTimes));
  }
  if (solverUses(solver, "+user")) MUST(CVodeSetPreconditioner(mem, odePreSetup, odePreSolve));
  if (solverUses(solver, "+band")) MUST(CVBandPrecInit(mem, n, 1, 1));
  if (solverUses(solver, "+bbd"))
    MUST(CVBBDPrecInit(mem, n, 1, 1, 1, 1, 0, odeLocalRhs, odeCommunicate));
}

static void create(Solver* solver) {
  const Setup* setup = &solver->setup;
  void* mem = CVodeCreate(strcmp(setup->method, "Adams") ? CV_BDF : CV_ADAMS, solver->context);
  solver->mem = mem;
  MUST(CVodeInit(mem, odeRhs, solver->t, solver->y));
  MUST(CVodeSetUserData(mem, solver->model));
  MUST(CVodeSStolerances(mem, setup->rtol, setup->atol));
  MUST(CVodeSetMaxNumSteps(mem, setup->max_steps));
  MUST(CVodeSetMaxStep(mem, setup->max_step));
  if (setup->weights) MUST(CVodeWFtolerances(mem, modelWeights));
  if (setup->roots) MUST(CVodeRootInit(mem, 1, odeRoots));
  if (setup->positive) MUST(CVodeSetConstraints(mem, solver->ones));
  if (solver->linear_solver) {
    attachLinearSolver(solver);
  } else if (solverUses(solver, "diag")) {
    MUST(CVDiag(mem));
  } else {
    solver->nonlinear_solver = SUNNonlinSol_FixedPoint(solver->y, 0, solver->context);
    MUST(CVodeSetNonlinearSolver(mem, solver->nonlinear_solver));
  }
}

static int advance(Solver* solver, sunrealtype t) {
  const int task = solver->setup.one_step ? CV_ONE_STEP : CV_NORMAL;
  return CVode(solver->mem, t, solver->y, &solver->t, task);
}

static void reinit(Solver* solver) { MUST(CVodeReInit(solver->mem, solver->t, solver->y)); }

static void count(const Solver* solver, Counters* c) {
  void* mem = solver->mem;
  CVodeGetNumSteps(mem, &c->steps);
  CVodeGetNumRhsEvals(mem, &c->rhs_evals);
  CVodeGetNumLinSolvSetups(mem, &c->linear_setups);
  CVodeGetNumNonlinSolvIters(mem, &c->nonlinear_iterations);
  if (COUNTS_NONLINEAR_FAILURES) {
    CVodeGetNumNonlinSolvConvFails(mem, &c->nonlinear_convergence_failures);
  }
  CVodeGetNumStepSolveFails(mem, &c->step_solve_failures);
#if SINCE(7, 6)
  CVodeGetNumConstraintFails(mem, &c->constraint_failures);
#endif
  CVodeGetNumErrTestFails(mem, &c->error_test_failures);
  CVodeGetNumGEvals(mem, &c->root_evals);
  if (solverUses(solver, "diag")) CVDiagGetNumRhsEvals(mem, &c->linear_rhs_evals);
  if (!solver->linear_solver) return;
  CVodeGetLinSolveStats(mem, &c->jacobian_evals, &c->linear_rhs_evals, &c->linear_iterations,
                        &c->linear_convergence_failures, &c->preconditioner_evals,
                        &c->preconditioner_solves, &(long){0}, &c->jtimes_evals);
  if (solverUses(solver, "+band")) CVBandPrecGetNumRhsEvals(mem, &c->preconditioner_rhs_evals);
  if (solverUses(solver, "+bbd")) CVBBDPrecGetNumGfnEvals(mem, &c->preconditioner_rhs_evals);
}

static void destroy(Solver* solver) { CVodeFree(&solver->mem); }

static const Setup extras[] = {
    {.linear_solver = "diag"},
    {.linear_solver = "spgmr", .preconditioner = "band"},
    {.linear_solver = "dense", .linear_system = 1},
    {.linear_solver = "dense", .roots = 1},
    {.linear_solver = "band", .weights = 1},
    {.linear_solver = "dense", .method = "Adams"},
    {.linear_solver = "none", .method = "Adams"},
    {0},
};

const Package DRIVER = {.name = PACKAGE_NAME,
                        .entry = "CVode",
                        .method = "BDF",
                        .extras = extras,
                        .side = SUN_PREC_LEFT,
                        .integrates = 1,
                        .too_much_work = CV_TOO_MUCH_WORK,
                        .create = create,
                        .advance = advance,
                        .reinit = reinit,
                        .count = count,
                        .destroy = destroy};
