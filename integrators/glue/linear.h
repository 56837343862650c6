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

SUNTIMER_EXPOSED(BBD);

static const char* sunTimerLinearName(SUNLinearSolver solver) {
  switch (solver->ops->getid ? (int)solver->ops->getid(solver) : -1) {
  case SUNLINEARSOLVER_DENSE: return "dense";
  case SUNLINEARSOLVER_BAND: return "band";
  case SUNLINEARSOLVER_LAPACKDENSE: return "lapack-dense";
  case SUNLINEARSOLVER_LAPACKBAND: return "lapack-band";
  case SUNLINEARSOLVER_KLU: return "klu";
  case SUNLINEARSOLVER_SUPERLUMT: return "superlu-mt";
  case SUNLINEARSOLVER_SUPERLUDIST: return "superlu-dist";
  case SUNLINEARSOLVER_CUSOLVERSP_BATCHQR: return "cusolver-batchqr";
  case SUNLINEARSOLVER_MAGMADENSE: return "magma-dense";
  case SUNLINEARSOLVER_ONEMKLDENSE: return "onemkl-dense";
#if SUNTIMER_SINCE(6, 4)
  case SUNLINEARSOLVER_GINKGO: return "ginkgo";
  case SUNLINEARSOLVER_KOKKOSDENSE: return "kokkos-dense";
#endif
#if SUNTIMER_SINCE(7, 5)
  case SUNLINEARSOLVER_GINKGOBATCH: return "ginkgo";
#endif
  case SUNLINEARSOLVER_SPGMR: return "spgmr";
  case SUNLINEARSOLVER_SPFGMR: return "spfgmr";
  case SUNLINEARSOLVER_SPBCGS: return "spbcgs";
  case SUNLINEARSOLVER_SPTFQMR: return "sptfqmr";
  case SUNLINEARSOLVER_PCG: return "pcg";
  default: return "custom";
  }
}

/* Reads the settings that a program can change later. Only for when the solver is in use. */
static inline void sunTimerRereadLinear(sunTimerLinear* linear, SUNLinearSolver in_use) {
  if (!linear->maxl_member || linear->solver != in_use) return;
  linear->krylov_dimension = *linear->maxl_member;
  linear->applies_preconditioner = *linear->pretype_member != SUN_PREC_NONE;
}

/* Each package's file defines this: the linear solver that is calling back. */
static SUNLinearSolver linearInUse(void* solver);

void SUNTIMER_OWN(RereadLinear)(void* solver) {
  struct SUNTIMER_SOLVER_STRUCT* mem = solver;
  sunTimerRereadLinear(&mem->suntimer_linear, linearInUse(solver));
  mem->suntimer_wrapping.has_read_linear = 1;
}

void SUNTIMER_OWN(Attach)(sunTimerLinear* linear, SUNLinearSolver solver) {
  *linear = (sunTimerLinear){.solver = solver,
                             .name = sunTimerLinearName(solver),
                             .krylov_dimension = -1,
                             .applies_preconditioner = 1};
#define FIND_SETTINGS(kind)                                                                        \
  if (solver->ops->setatimes == SUNLinSolSetATimes_##kind) {                                       \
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
