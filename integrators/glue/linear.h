/* Names a linear solver and its preconditioner.
 *
 * The solver is the user's. Any object may claim an id, and it may be freed before the last call of
 * an entry point. So it is read only while SUNDIALS uses it too, and its content only if its
 * SUNLinSolSetATimes, which attaching calls, is SUNDIALS' own function for that content. */
#ifndef SUNTIMER_LINEAR_H
#define SUNTIMER_LINEAR_H

#include <sunlinsol/sunlinsol_pcg.h>
#include <sunlinsol/sunlinsol_spbcgs.h>
#include <sunlinsol/sunlinsol_spfgmr.h>
#include <sunlinsol/sunlinsol_spgmr.h>
#include <sunlinsol/sunlinsol_sptfqmr.h>

#include "../sundials/linear_solvers.h"

SUNTIMER_EXPOSED(BBD);

/* Reads the settings that a program can change later. Only for when the solver is in use. */
static inline void sunTimerRereadLinear(sunTimerLinear* linear, SUNLinearSolver in_use) {
  if (!linear->maxl_member || linear->solver != in_use) return;
  linear->krylov_dimension = *linear->maxl_member;
  linear->applies_preconditioner = *linear->pretype_member != SUN_PREC_NONE;
}

/* Each package's file defines this: the linear solver that is calling back. */
static SUNLinearSolver linearInUse(void* solver);

int SUNTIMER_OWN(ATimes)(void* solver, N_Vector v, N_Vector z) {
  struct SUNTIMER_SOLVER_STRUCT* mem = solver;
  if (SUNTIMER_UNLIKELY(!mem->suntimer_wrapping.has_read_linear)) {
    sunTimerRereadLinear(&mem->suntimer_linear, linearInUse(solver));
    mem->suntimer_wrapping.has_read_linear = 1;
  }
  return SUNTIMER_CALL(mem, ATIMES, mem->suntimer_atimes(mem, v, z));
}

void SUNTIMER_OWN(Attach)(sunTimerLinear* linear, SUNLinearSolver solver) {
  const int id = solver->ops->getid ? (int)solver->ops->getid(solver) : -1;
  const int release = 100 * SUNDIALS_VERSION_MAJOR + SUNDIALS_VERSION_MINOR;
  *linear = (sunTimerLinear){.solver = solver,
                             .name = sunTimerLinearSolverName(id, release),
                             .krylov_dimension = -1,
                             .applies_preconditioner = 1};
  if (id == SUNTIMER_IDLE_SOLVER_ID) return;
#define FIND_SETTINGS(kind)                                                                        \
  if (solver->ops->setzeroguess == SUNLinSolSetZeroGuess_##kind) {                                 \
    linear->maxl_member = &((SUNLinearSolverContent_##kind)solver->content)->maxl;                 \
    linear->pretype_member = &((SUNLinearSolverContent_##kind)solver->content)->pretype;           \
  }
  FIND_SETTINGS(SPGMR)
  FIND_SETTINGS(SPFGMR)
  FIND_SETTINGS(SPBCGS)
  FIND_SETTINGS(SPTFQMR)
  FIND_SETTINGS(PCG)
#undef FIND_SETTINGS
  sunTimerRereadLinear(linear, solver);
}

/* Describes the solver `attached` to `mem`, and the preconditioner `psolve` if it is applied.
 * `band` is the solve of the package's band preconditioner, if it has one. At a `fresh` start
 * SUNDIALS is about to initialize the solver. */
SUNTIMER_ALWAYS_INLINE void sunTimerDescribeLinear(struct SUNTIMER_SOLVER_STRUCT* mem,
                                                   SUNLinearSolver attached, int fresh,
                                                   sunTimerFunction psolve, sunTimerFunction band,
                                                   sunTimerSetup* setup) {
  sunTimerLinear* linear = &mem->suntimer_linear;
  if (SUNTIMER_UNLIKELY(fresh) && !mem->suntimer_wrapping.only_query)
    sunTimerRereadLinear(linear, attached);
  if (SUNTIMER_LIKELY(linear->solver == attached)) {
    setup->linear_solver = linear->name;
    setup->krylov_dimension = linear->krylov_dimension;
    if (!linear->applies_preconditioner) return;
  } else {
    setup->linear_solver = "custom";
  }
  if (!psolve) return;
  setup->preconditioner = psolve == band             ? "band"
                          : SUNTIMER_IS(psolve, BBD) ? "bbd"
                                                     : SUNTimer_ProbeNameOf(psolve);
}

#endif
