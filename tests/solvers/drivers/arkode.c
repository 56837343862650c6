/* The driver for ARKODE's adaptive steppers, ARKStep and ERKStep. */
#include <string.h>

#include <arkode/arkode_arkstep.h>
#include <arkode/arkode_bandpre.h>
#include <arkode/arkode_bbdpre.h>
#include <arkode/arkode_erkstep.h>

#include "../fixtures/ode.h"
#include "../fixtures/solver.h"

static int is(const Solver* solver, const char* method) {
  return strstr(solver->setup.method, method) != NULL;
}

/* Calls the function of that name which belongs to the solver's stepper. */
#define STEPPER(name, ...)                                                                         \
  (is(solver, "ERKStep") ? ERKStep##name(solver->mem, __VA_ARGS__)                                 \
                         : ARKStep##name(solver->mem, __VA_ARGS__))

static ARKRhsFn explicitPart(const Solver* solver) {
  if (is(solver, "ImEx")) return odeRest;
  return is(solver, "explicit") ? odeRhs : NULL;
}

static ARKRhsFn implicitPart(const Solver* solver) { return solver->linear_solver ? odeRhs : NULL; }

static int linearSystem(sunrealtype t, N_Vector y, N_Vector f, SUNMatrix A, SUNMatrix M, int reuse,
                        int* fresh, sunrealtype gamma, void* model, N_Vector work1, N_Vector work2,
                        N_Vector work3) {
  *fresh = 1;
  modelMatrix(model, 1, -gamma, y, A);
  return modelVisit(model, CALL_LINEAR_SYSTEM);
}

static void attachLinearSolver(Solver* solver) {
  void* mem = solver->mem;
  const sunindextype n = solver->model->size;
  MUST(ARKStepSetLinearSolver(mem, solver->linear_solver, solver->matrix));
  if (solver->setup.linear_system) MUST(ARKStepSetLinSysFn(mem, linearSystem));
  if (solver->setup.analytic) {
    MUST(solver->matrix ? ARKStepSetJacFn(mem, odeJacobian)
                        : ARKStepSetJacTimes(mem, odeTimesSetup, odeTimes));
  }
  if (solverUses(solver, "+user")) MUST(ARKStepSetPreconditioner(mem, odePreSetup, odePreSolve));
  if (solverUses(solver, "+band")) MUST(ARKBandPrecInit(mem, n, 1, 1));
  if (solverUses(solver, "+bbd"))
    MUST(ARKBBDPrecInit(mem, n, 1, 1, 1, 1, 0, odeLocalRhs, odeCommunicate));
}

static void create(Solver* solver) {
  const Setup* setup = &solver->setup;
  if (is(solver, "ERKStep")) {
    solver->mem = ERKStepCreate(odeRhs, solver->t, solver->y, solver->context);
  } else {
    solver->mem = ARKStepCreate(explicitPart(solver), implicitPart(solver), solver->t, solver->y,
                                solver->context);
  }
  MUST(STEPPER(SetUserData, solver->model));
  MUST(STEPPER(SStolerances, setup->rtol, setup->atol));
  MUST(STEPPER(SetMaxNumSteps, setup->max_steps));
  MUST(STEPPER(SetMaxStep, setup->max_step));
  if (setup->weights) MUST(STEPPER(WFtolerances, modelWeights));
  if (setup->roots) MUST(STEPPER(RootInit, 1, odeRoots));
  if (setup->positive) MUST(STEPPER(SetConstraints, solver->ones));
  if (solver->linear_solver) attachLinearSolver(solver);
}

static int advance(Solver* solver, sunrealtype t) {
  const int task = solver->setup.one_step ? ARK_ONE_STEP : ARK_NORMAL;
  return STEPPER(Evolve, t, solver->y, &solver->t, task);
}

static void reinit(Solver* solver) {
  MUST(is(solver, "ERKStep") ? ERKStepReInit(solver->mem, odeRhs, solver->t, solver->y)
                             : ARKStepReInit(solver->mem, explicitPart(solver),
                                             implicitPart(solver), solver->t, solver->y));
}

static void countImplicit(const Solver* solver, Counters* c) {
  void* mem = solver->mem;
  ARKStepGetNumLinSolvSetups(mem, &c->linear_setups);
  ARKStepGetNumNonlinSolvIters(mem, &c->nonlinear_iterations);
  if (COUNTS_NONLINEAR_FAILURES) {
    ARKStepGetNumNonlinSolvConvFails(mem, &c->nonlinear_convergence_failures);
  }
  ARKStepGetNumStepSolveFails(mem, &c->step_solve_failures);
  ARKStepGetNumJacEvals(mem, &c->jacobian_evals);
  ARKStepGetNumLinRhsEvals(mem, &c->linear_rhs_evals);
  ARKStepGetNumJtimesEvals(mem, &c->jtimes_evals);
  ARKStepGetNumLinIters(mem, &c->linear_iterations);
  ARKStepGetNumLinConvFails(mem, &c->linear_convergence_failures);
  ARKStepGetNumPrecEvals(mem, &c->preconditioner_evals);
  ARKStepGetNumPrecSolves(mem, &c->preconditioner_solves);
  if (solverUses(solver, "+band")) ARKBandPrecGetNumRhsEvals(mem, &c->preconditioner_rhs_evals);
  if (solverUses(solver, "+bbd")) ARKBBDPrecGetNumGfnEvals(mem, &c->preconditioner_rhs_evals);
}

static void count(const Solver* solver, Counters* c) {
  long implicit_evals = 0;
  MUST(is(solver, "ERKStep") ? ERKStepGetNumRhsEvals(solver->mem, &c->rhs_evals)
                             : ARKStepGetNumRhsEvals(solver->mem, &c->rhs_evals, &implicit_evals));
  c->rhs_evals += implicit_evals;
  MUST(STEPPER(GetNumSteps, &c->steps));
  MUST(STEPPER(GetNumErrTestFails, &c->error_test_failures));
  MUST(STEPPER(GetNumConstrFails, &c->constraint_failures));
  /* ARKODE leaves this counter unset until it first looks for roots. */
  if (solver->model->calls[CALL_ROOTS]) MUST(STEPPER(GetNumGEvals, &c->root_evals));
  if (solver->linear_solver) countImplicit(solver, c);
}

static void destroy(Solver* solver) {
  (is(solver, "ERKStep") ? ERKStepFree : ARKStepFree)(&solver->mem);
}

static const Setup extras[] = {
    {.linear_solver = "spgmr", .preconditioner = "band"},
    {.linear_solver = "dense", .linear_system = 1},
    {.linear_solver = "dense", .roots = 1},
    {.linear_solver = "band", .weights = 1},
    {.linear_solver = "band", .method = "ARKStep ImEx"},
    {.linear_solver = "none", .method = "ARKStep explicit"},
    {.linear_solver = "none", .method = "ERKStep"},
    {.linear_solver = "none", .method = "ERKStep", .roots = 1},
    {0},
};

const Package DRIVER = {.name = PACKAGE_NAME,
                        .entry = EVOLVE("ARKStep"),
                        .method = "ARKStep implicit",
                        .extras = extras,
                        .side = SUN_PREC_LEFT,
                        .integrates = 1,
                        .too_much_work = ARK_TOO_MUCH_WORK,
                        .create = create,
                        .advance = advance,
                        .reinit = reinit,
                        .count = count,
                        .destroy = destroy};
