/* The driver for KINSOL, which finds the model's steady state as the zero of -f. */
#include <string.h>

#include <kinsol/kinsol.h>
#include <kinsol/kinsol_bbdpre.h>

#include "../fixtures/solver.h"

static int strategy(const Solver* solver) {
  const char* method = solver->setup.method;
  if (!strcmp(method, "line search")) return KIN_LINESEARCH;
  if (!strcmp(method, "Picard")) return KIN_PICARD;
  return strcmp(method, "fixed point") ? KIN_NONE : KIN_FP;
}

static void negateRhs(const Model* model, N_Vector y, N_Vector f) {
  modelRhs(model, 0, y, f);
  N_VScale(-1, f, f);
}

static int function(N_Vector y, N_Vector f, void* model) {
  negateRhs(model, y, f);
  return modelVisit(model, CALL_RHS);
}

static int localFunction(sunindextype size, N_Vector y, N_Vector f, void* model) {
  negateRhs(model, y, f);
  return modelVisit(model, CALL_LOCAL_RHS);
}

static int communicate(sunindextype size, N_Vector y, void* model) {
  return modelVisit(model, CALL_COMMUNICATION);
}

/* A short Euler step, whose fixed point is the steady state. */
static int relax(N_Vector y, N_Vector g, void* model) {
  modelRhs(model, 0, y, g);
  N_VLinearSum(1, y, SUN_RCONST(0.02), g, g);
  return modelVisit(model, CALL_RHS);
}

static int jacobian(N_Vector y, N_Vector f, SUNMatrix J, void* model, N_Vector work1,
                    N_Vector work2) {
  modelMatrix(model, 0, -1, y, J);
  return modelVisit(model, CALL_JACOBIAN);
}

static int times(N_Vector v, N_Vector Jv, N_Vector y, int* moved, void* model) {
  modelTimes(model, 0, -1, y, v, Jv);
  return modelVisit(model, CALL_JTIMES);
}

static int preSetup(N_Vector y, N_Vector y_scale, N_Vector f, N_Vector f_scale, void* model) {
  return modelVisit(model, CALL_PRE_SETUP);
}

static int preSolve(N_Vector y, N_Vector y_scale, N_Vector f, N_Vector f_scale, N_Vector v,
                    void* model) {
  modelPrecondition(model, 0, -1, v, v);
  return modelVisit(model, CALL_PRE_SOLVE);
}

static void create(Solver* solver) {
  void* mem = KINCreate(solver->context);
  solver->mem = mem;
  MUST(KINInit(mem, strategy(solver) == KIN_FP ? relax : function, solver->y));
  MUST(KINSetUserData(mem, solver->model));
  MUST(KINSetFuncNormTol(mem, solver->setup.rtol));
  MUST(KINSetNumMaxIters(mem, solver->setup.max_steps));
  if (!solver->linear_solver) return;
  MUST(KINSetLinearSolver(mem, solver->linear_solver, solver->matrix));
  MUST(KINSetMaxSetupCalls(mem, 2));
  if (solver->setup.analytic) {
    MUST(solver->matrix ? KINSetJacFn(mem, jacobian) : KINSetJacTimesVecFn(mem, times));
  }
  if (solverUses(solver, "+user")) MUST(KINSetPreconditioner(mem, preSetup, preSolve));
  if (solverUses(solver, "+bbd")) {
    MUST(KINBBDPrecInit(mem, solver->model->size, 1, 1, 1, 1, 0, localFunction, communicate));
  }
}

static int advance(Solver* solver, sunrealtype t) {
  return KINSol(solver->mem, solver->y, strategy(solver), solver->ones, solver->ones);
}

/* Each KINSol starts afresh by itself. */
static void reinit(Solver* solver) {}

static void count(const Solver* solver, Counters* c) {
  void* mem = solver->mem;
  KINGetNumFuncEvals(mem, &c->rhs_evals);
  KINGetNumNonlinSolvIters(mem, &c->nonlinear_iterations);
  if (!solver->linear_solver) return;
  KINGetNumJacEvals(mem, &c->jacobian_evals);
  KINGetNumLinFuncEvals(mem, &c->linear_rhs_evals);
  KINGetNumJtimesEvals(mem, &c->jtimes_evals);
  KINGetNumLinIters(mem, &c->linear_iterations);
  KINGetNumLinConvFails(mem, &c->linear_convergence_failures);
  KINGetNumPrecEvals(mem, &c->preconditioner_evals);
  KINGetNumPrecSolves(mem, &c->preconditioner_solves);
  if (solverUses(solver, "+bbd")) KINBBDPrecGetNumGfnEvals(mem, &c->preconditioner_rhs_evals);
}

static void destroy(Solver* solver) { KINFree(&solver->mem); }

static const Setup extras[] = {
    {.linear_solver = "dense", .method = "line search"},
    {.linear_solver = "band", .method = "Picard", .analytic = 1},
    {.linear_solver = "none", .method = "fixed point"},
    {0},
};

const Package DRIVER = {.name = PACKAGE_NAME,
                        .entry = "KINSol",
                        .method = "Newton",
                        .extras = extras,
                        .side = SUN_PREC_RIGHT,
                        .counts_all_setups = 1,
                        .too_much_work = KIN_MAXITER_REACHED,
                        .create = create,
                        .advance = advance,
                        .reinit = reinit,
                        .count = count,
                        .destroy = destroy};
