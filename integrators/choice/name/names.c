/* The one table of solvers, and that of preconditioners. Messages list them in this order. */
#include "names.h"

#include <string.h>

#define SOLVER(id) (&sunTimerLinearSolvers[SUNTIMER_LINEAR_##id])

const sunTimerMethod sunTimerMethods[] = {
    {.name = "own", .kind = CHOICE_OWN},
    {.name = "dense",
     .kind = CHOICE_DIRECT,
     .solver = SOLVER(DENSE),
     .lapack_solver = SOLVER(LAPACKDENSE),
     .options = CHOICE_TAKES_LIBRARY},
    {.name = "band",
     .kind = CHOICE_DIRECT,
     .solver = SOLVER(BAND),
     .lapack_solver = SOLVER(LAPACKBAND),
     .options = CHOICE_TAKES_LIBRARY | CHOICE_TAKES_BANDWIDTH | CHOICE_TAKES_PATTERN},
    {.name = "klu",
     .kind = CHOICE_DIRECT,
     .solver = SOLVER(KLU),
     .options = CHOICE_TAKES_ORDERING | CHOICE_TAKES_PATTERN},
    {.name = "spgmr", .kind = CHOICE_KRYLOV, .solver = SOLVER(SPGMR), .options = CHOICE_TAKES_MAXL},
    {.name = "spfgmr",
     .kind = CHOICE_KRYLOV,
     .solver = SOLVER(SPFGMR),
     .only_side = CHOICE_RIGHT,
     .options = CHOICE_TAKES_MAXL},
    {.name = "spbcgs",
     .kind = CHOICE_KRYLOV,
     .solver = SOLVER(SPBCGS),
     .options = CHOICE_TAKES_MAXL},
    {.name = "sptfqmr",
     .kind = CHOICE_KRYLOV,
     .solver = SOLVER(SPTFQMR),
     .options = CHOICE_TAKES_MAXL},
    {.name = "pcg",
     .kind = CHOICE_KRYLOV,
     .solver = SOLVER(PCG),
     .only_side = CHOICE_LEFT,
     .options = CHOICE_TAKES_MAXL},
    {.name = NULL}};

/* The first three have SUNDIALS' defaults, the others those that `bench/sparse.py` favours. */
const sunTimerPreconditioner sunTimerPreconditioners[] = {
    {.name = "none", .kind = CHOICE_PRE_NONE, .side = CHOICE_NO_SIDE, .maxl = 5},
    {.name = "band",
     .kind = CHOICE_PRE_BAND,
     .side = CHOICE_LEFT,
     .maxl = 5,
     .options = CHOICE_TAKES_SIDE | CHOICE_TAKES_BANDWIDTH | CHOICE_TAKES_PATTERN},
    {.name = "user",
     .kind = CHOICE_PRE_USER,
     .side = CHOICE_LEFT,
     .maxl = 5,
     .options = CHOICE_TAKES_SIDE},
    {.name = "jacobi",
     .kind = CHOICE_PRE_JACOBI,
     .side = CHOICE_RIGHT,
     .maxl = 20,
     .options = CHOICE_TAKES_SIDE | CHOICE_TAKES_PATTERN},
    {.name = "ilu",
     .kind = CHOICE_PRE_ILU,
     .side = CHOICE_RIGHT,
     .maxl = 20,
     .options = CHOICE_TAKES_SIDE | CHOICE_TAKES_PATTERN},
    {.name = "ilut",
     .kind = CHOICE_PRE_ILUT,
     .side = CHOICE_RIGHT,
     .maxl = 20,
     .options = CHOICE_TAKES_SIDE | CHOICE_TAKES_PATTERN | CHOICE_TAKES_ORDERING |
                CHOICE_TAKES_THRESHOLDS},
    {.name = NULL}};

const sunTimerMethod* sunTimerMethodFind(const char* name) {
  for (const sunTimerMethod* row = sunTimerMethods; row->name; row++) {
    if (strcmp(row->name, name) == 0) return row;
  }
  return NULL;
}

const sunTimerPreconditioner* sunTimerPreconditionerFind(const char* name) {
  for (const sunTimerPreconditioner* row = sunTimerPreconditioners; row->name; row++) {
    if (strcmp(row->name, name) == 0) return row;
  }
  return NULL;
}
