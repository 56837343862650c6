/* What the glue of all packages shares.
 *
 * The generated <package>_timer.c includes the package's private headers, defines
 * SUNTIMER_PACKAGE_NAME, SUNTIMER_SOLVER_STRUCT and SUNTIMER_COUNTERS(X) as a list of X(name,
 * expression), and then includes the package's file from this folder. */
#ifndef SUNTIMER_PACKAGE_H
#define SUNTIMER_PACKAGE_H

#include <sunlinsol/sunlinsol_pcg.h>
#include <sunlinsol/sunlinsol_spbcgs.h>
#include <sunlinsol/sunlinsol_spfgmr.h>
#include <sunlinsol/sunlinsol_spgmr.h>
#include <sunlinsol/sunlinsol_sptfqmr.h>

#define SUNTIMER_SINCE(major, minor)                                                               \
  (SUNDIALS_VERSION_MAJOR * 100 + SUNDIALS_VERSION_MINOR >= 100 * (major) + (minor))

#if SUNTIMER_SINCE(7, 0)
#define SUNTIMER_REAL sunrealtype
#else
#define SUNTIMER_REAL realtype
#endif

#include "vectors.h"

/* Declares `name` as a pointer to the struct at `address` where `present` holds, and otherwise to
 * one full of zeros, so that a counter's expression needs no test. */
#define SUNTIMER_PART(type, name, present, address)                                                \
  static const struct type no_##name;                                                              \
  const struct type* const name = (present) ? (const struct type*)(address) : &no_##name;          \
  (void)name

#define SUNTIMER_NAME_COUNTER(name, expression) #name,
#define SUNTIMER_READ_COUNTER(name, expression) *counters++ = (expression);

static const char* const counter_names[] = {SUNTIMER_COUNTERS(SUNTIMER_NAME_COUNTER) NULL};
enum { COUNTER_COUNT = sizeof counter_names / sizeof counter_names[0] - 1 };
typedef char counters_fit[(int)COUNTER_COUNT <= (int)SUNTIMER_MAX_COUNTERS ? 1 : -1];

/* Each package's file defines these two. */
static void describe(void* solver, sunTimerSetup* setup);
static void count(void* solver, long* counters);

const sunTimerPackage SUNTIMER_OWN(Package) = {SUNTIMER_PACKAGE_NAME, counter_names, COUNTER_COUNT,
                                               describe, count};

void SUNTIMER_OWN(Fail)(void* solver, int code) {
  struct SUNTIMER_SOLVER_STRUCT* mem = solver;
  SUNTIMER_FAIL(mem, code);
}

SUNTIMER_EXPOSED(BBD);

/* Names the linear solver, and the preconditioner `psolve` if the solver applies it. `band` is the
 * solve of the package's band preconditioner, if it has one. */
static inline void sunTimerDescribeLinear(SUNLinearSolver solver, sunTimerFunction psolve,
                                          sunTimerFunction band, sunTimerSetup* setup) {
#define NAMED(id, name)                                                                            \
  case SUNLINEARSOLVER_##id:                                                                       \
    setup->linear_solver = name;                                                                   \
    break;
#define KRYLOV(id, name)                                                                           \
  case SUNLINEARSOLVER_##id: {                                                                     \
    SUNLinearSolverContent_##id content = (SUNLinearSolverContent_##id)solver->content;            \
    setup->linear_solver = name;                                                                   \
    setup->krylov_dimension = content->maxl;                                                       \
    if (content->pretype == SUN_PREC_NONE) return;                                                 \
    break;                                                                                         \
  }
  switch (solver->ops->getid ? (int)solver->ops->getid(solver) : -1) {
    NAMED(DENSE, "dense")
    NAMED(BAND, "band")
    NAMED(LAPACKDENSE, "lapack-dense")
    NAMED(LAPACKBAND, "lapack-band")
    NAMED(KLU, "klu")
    NAMED(SUPERLUMT, "superlu-mt")
    NAMED(SUPERLUDIST, "superlu-dist")
    NAMED(CUSOLVERSP_BATCHQR, "cusolver-batchqr")
    NAMED(MAGMADENSE, "magma-dense")
    NAMED(ONEMKLDENSE, "onemkl-dense")
#if SUNTIMER_SINCE(6, 4)
    NAMED(GINKGO, "ginkgo")
    NAMED(KOKKOSDENSE, "kokkos-dense")
#endif
    KRYLOV(SPGMR, "spgmr")
    KRYLOV(SPFGMR, "spfgmr")
    KRYLOV(SPBCGS, "spbcgs")
    KRYLOV(SPTFQMR, "sptfqmr")
    KRYLOV(PCG, "pcg")
  default: setup->linear_solver = "custom";
  }
#undef NAMED
#undef KRYLOV
  if (!psolve) return;
  setup->preconditioner = psolve == band ? "band" : SUNTIMER_IS(psolve, BBD) ? "bbd" : "user";
}

/* Gives the tolerances. `atols` is NULL for a scalar one, and is read only at a `fresh` start. */
static inline void sunTimerDescribeTolerances(SUNTIMER_REAL rtol, SUNTIMER_REAL atol,
                                              N_Vector atols, int fresh, sunTimerSetup* setup) {
  sunTimerExtremes found = {(SUNTIMER_REAL)INFINITY, -1, -1, 0};
  setup->rtol = (double)rtol;
  if (!atols) {
    setup->atol_min = setup->atol_max = (double)atol;
  } else if (fresh && sunTimerScan(atols, NULL, NULL, &found) && found.largest_at >= 0) {
    setup->atol_min = (double)found.least;
    setup->atol_max = (double)found.largest;
  }
}

#endif
