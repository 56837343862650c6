#include "iteration.h"

#include <stdio.h>

#include "reach.h"
#include "settings.h"
#include "sundials/call/layouts.h"

static const char* unfitForIteration(const Solver* solver) {
  const sunTimerKind kind = solver->functions->kind;
  if (kind != SUNTIMER_KIND_CVODE && kind != SUNTIMER_KIND_ARKSTEP) return kindOfSolver(solver);
  return isExplicit(solver) ? "an explicit integrator" : NULL;
}

static int iterationFor(const Solver* solver, const sunTimerSpec* asked) {
  const int is_cvode = solver->functions->kind == SUNTIMER_KIND_CVODE;
  if (asked->iteration != CHOICE_UNSET) return asked->iteration;
  if (asked->treatment == (is_cvode ? CHOICE_BDF : CHOICE_IMPLICIT)) return CHOICE_NEWTON;
  if (is_cvode && asked->treatment == CHOICE_ADAMS)
    return sunTimerSpecNamesLinearSolver(asked) ? CHOICE_NEWTON : CHOICE_FIXED_POINT;
  const int is_fixed_point = solver->nonlinear[ROLE_STATE].type == SUNDIALS_FIXED_POINT;
  return asked->method->kind != CHOICE_OWN && is_fixed_point ? CHOICE_NEWTON : CHOICE_UNSET;
}

static int typeOf(int iteration) {
  return iteration == CHOICE_NEWTON ? SUNDIALS_ROOT_FINDER : SUNDIALS_FIXED_POINT;
}

/* How many vectors a solver in this role works on at once; 0 for one that is not in an array. */
static int vectorsFor(const Solver* solver, int role) {
  if (role == SUNDIALS_SIMULTANEOUS) return solver->sensitivities.count + 1;
  return role == SUNDIALS_STAGGERED ? solver->sensitivities.count : 0;
}

static void* createNonlinear(const Solver* solver, int type, int vectors, void* y) {
  enum { NO_ACCELERATION = 0 };
  const sunTimerFunctions* functions = solver->functions;
  void* context = solver->context;
  if (!functions->SUNNonlinSol_Newton || !functions->SUNNonlinSol_FixedPoint) return NULL;
  if (type == SUNDIALS_FIXED_POINT) {
    return vectors ? functions->SUNNonlinSol_FixedPointSens(vectors, y, NO_ACCELERATION, context)
                   : functions->SUNNonlinSol_FixedPoint(y, NO_ACCELERATION, context);
  }
  return vectors ? functions->SUNNonlinSol_NewtonSens(vectors, y, context)
                 : functions->SUNNonlinSol_Newton(y, context);
}

static int attachNonlinear(const Solver* solver, int role, void* object) {
  const sunTimerFunctions* functions = solver->functions;
  switch (role) {
  case ROLE_STATE: return functions->SetNonlinearSolver(solver->mem, object);
  case SUNDIALS_SIMULTANEOUS: return functions->SetNonlinearSolverSensSim(solver->mem, object);
  case SUNDIALS_STAGGERED: return functions->SetNonlinearSolverSensStg(solver->mem, object);
  default: return functions->SetNonlinearSolverSensStg1(solver->mem, object);
  }
}

/* A program's own root finder that needs no linear solver would not call the one that it gets. */
static int fits(const Solver* solver, int role, int type) {
  const NonlinearSolver* present = &solver->nonlinear[role];
  const OurNonlinear* ours = &namedOf(solver)->nonlinear[role];
  if (present->type != type) return 0;
  if (ours->object && present->object == ours->object) return ours->resizes == solver->resizes;
  return type == SUNDIALS_FIXED_POINT || !present->object || solver->given.name;
}

static const char* giveNonlinear(Solver* solver, int role, void* y, int is_starting) {
  Named* named = namedOf(solver);
  const int type = typeOf(named->iteration);
  if (fits(solver, role, type)) return NULL;
  /* Newton's method is connected to the linear solver only at a start. */
  if (type == SUNDIALS_ROOT_FINDER && !is_starting)
    return "the program changes its nonlinear solver between two steps, with no ReInit before that";
  void* object = createNonlinear(solver, type, vectorsFor(solver, role), y);
  if (!object) return "that nonlinear solver cannot be made with this SUNDIALS and this vector";
  const int flag = attachNonlinear(solver, role, object);
  OurNonlinear* ours = &named->nonlinear[role];
  if (ours->object) named->free_nonlinear(ours->object);
  *ours = (OurNonlinear){.object = object, .resizes = solver->resizes};
  return flag ? "the integrator does not take that nonlinear solver" : NULL;
}

int changeIteration(Solver* solver, void* y, int is_starting, char why[CHOICE_MESSAGE_SIZE]) {
  Named* named = namedOf(solver);
  const char* unfit = unfitForIteration(solver);
  const int is_ida = solver->functions->family == SUNTIMER_IDA;
  if (named->asked.iteration != CHOICE_UNSET)
    noteReach(solver, NAMED_ITERATION,
              is_ida && named->asked.iteration == CHOICE_NEWTON ? NULL : unfit);
  if (unfit) return 0;
  if (named->iteration == CHOICE_UNSET) named->iteration = iterationFor(solver, &named->asked);
  if (named->iteration == CHOICE_UNSET) return 0;

  /* ARKODE would accept the first iterate, untested. */
  if (named->iteration == CHOICE_FIXED_POINT && solver->conditions.is_linear)
    solver->functions->SetNonlinear(solver->mem);
  const char* cause = giveNonlinear(solver, ROLE_STATE, y, is_starting);
  if (!cause && solver->parts & PART_SENSITIVITIES)
    cause = giveNonlinear(solver, solver->sensitivities.corrector, y, is_starting);
  if (cause) snprintf(why, CHOICE_MESSAGE_SIZE, "%s", cause);
  return cause ? -1 : 0;
}

int changesIteration(const Solver* solver) {
  const Named* named = namedOf(solver);
  if (named->nonlinear[ROLE_STATE].object) return 1;
  const int iteration = iterationFor(solver, &named->asked);
  return iteration != CHOICE_UNSET && !fits(solver, ROLE_STATE, typeOf(iteration));
}

int lacksLinearSolver(const Solver* solver) {
  const Named* named = namedOf(solver);
  return named && named->iteration == CHOICE_NEWTON && !solver->given.name;
}

int needsOtherLinearSolver(const Solver* solver) {
  return namedOf(solver)->iteration == CHOICE_FIXED_POINT || lacksLinearSolver(solver) ||
         hasWiderImplicitPart(solver);
}

static void nameSolver(sunTimerSpec* spec, const char* method, const char* preconditioner) {
  spec->method = sunTimerMethodFind(method);
  spec->preconditioner = sunTimerPreconditionerFind(preconditioner);
}

/* While an integrator has a linear solver with a setup, it trusts an old rate of convergence, which
 * only that setup renews, and which an adjoint's checkpoints lack. None can be taken away, and the
 * program may ask for its counters. So a fixed-point iteration gets the smallest that has no setup,
 * and never calls it. */
static void nameIdleSolver(sunTimerSpec* spec) {
  nameSolver(spec, "spgmr", "none");
  spec->maxl = 1;
  spec->jacobian = CHOICE_JACOBIAN_DQ;
}

static int idleSolverId(void* linear_solver) {
  (void)linear_solver;
  return SUNTIMER_IDLE_SOLVER_ID;
}

void markIfIdle(const Solver* solver, void* linear_solver) {
  if (namedOf(solver)->iteration != CHOICE_FIXED_POINT) return;
  *sunTimerOperationOf(solver->functions->release, linear_solver, SUNTIMER_GET_ID) =
      (sunTimerCallback)idleSolverId;
}

/* For `own`, where the program has no linear solver for this function. */
static void nameDefaultSolver(const sunTimerOffer* offer, sunTimerSpec* spec) {
  if (!offer->is_on_host) {
    nameSolver(spec, "spgmr", offer->pre_solve ? "user" : "none");
  } else if (offer->has_klu) {
    nameSolver(spec, "klu", "none");
  } else {
    nameSolver(spec, "spgmr", "ilut");
  }
}

/* A preconditioner stays, since it need not be exact. */
static void withdrawJacobian(sunTimerOffer* offer) {
  for (int kind = 0; kind < SUNTIMER_MATRIX_KINDS; kind++) offer->jacobians[kind] = NULL;
  offer->times_setup = NULL;
  offer->times = NULL;
  offer->sparse_matrix = NULL;
  offer->upper = CHOICE_UNSET;
  offer->lower = CHOICE_UNSET;
  offer->nonzeros = CHOICE_UNSET;
}

int fitLinearSolver(const Solver* solver, sunTimerOffer* offer, sunTimerSpec* spec,
                    char why[CHOICE_MESSAGE_SIZE]) {
  const Named* named = namedOf(solver);
  if (named && named->iteration == CHOICE_FIXED_POINT) {
    nameIdleSolver(spec);
    return 0;
  }
  if (!lacksLinearSolver(solver) && !hasWiderImplicitPart(solver)) return 0;
  withdrawJacobian(offer);
  if (spec->jacobian == CHOICE_UNSET) spec->jacobian = CHOICE_JACOBIAN_DQ;
  if (spec->method->kind != CHOICE_OWN) return 0;
  char cause[CHOICE_MESSAGE_SIZE];
  nameDefaultSolver(offer, spec);
  if (sunTimerSpecCheck(spec, cause) == 0) return 0;
  snprintf(why, CHOICE_MESSAGE_SIZE, "the program would get %s, and %.400s", spec->method->name,
           cause);
  return -1;
}
