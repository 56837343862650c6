/* Reads the configuration and counters of a KINSOL solver. */
#define SUNTIMER_RESUMABLE 0
#include "package.h"

void* SUNTIMER_OWN(WithStrategy)(void* solver, int strategy) {
  KINMem mem = solver;
  if (mem) mem->kin_globalstrategy = strategy;
  return mem;
}

SUNTIMER_ALWAYS_INLINE void describe(void* solver, sunTimerSetup* setup) {
  KINMem mem = solver;
  switch (mem->kin_globalstrategy) {
  case KIN_NONE: setup->method = "Newton"; break;
  case KIN_LINESEARCH: setup->method = "line search"; break;
  case KIN_PICARD: setup->method = "Picard"; break;
  case KIN_FP: setup->method = "fixed point"; break;
  default: break;
  }
  setup->unknowns = sunTimerLength(mem->kin_unew);
  setup->atol_min = setup->atol_max = (double)mem->kin_fnormtol;
  if (!mem->kin_lmem || mem->kin_globalstrategy == KIN_FP) return;
  if (mem->kin_lsolve == kinLsSolve) {
    KINLsMem ls = mem->kin_lmem;
    sunTimerDescribeLinear(mem, ls->LS, 1, (sunTimerFunction)ls->psolve, NULL, setup);
  } else {
    setup->linear_solver = "custom";
  }
}

static void locate(void* solver, double* t, double* h) {
  KINMem mem = solver;
  (void)t;
  *h = (double)mem->kin_stepl;
}

SUNTIMER_ALWAYS_INLINE void readCounters(void* solver, sunTimerReader* reader) {
  KINMem mem = solver;
  SUNTIMER_PART(KINLsMemRec, ls, mem->kin_lmem && mem->kin_lsolve == kinLsSolve, mem->kin_lmem);
  SUNTIMER_PART(KBBDPrecDataRec, bbd, SUNTIMER_IS(ls->psolve, BBD), ls->pdata);
  SUNTIMER_COUNTERS(SUNTIMER_READ_COUNTER)
}

static SUNLinearSolver linearInUse(void* solver) {
  KINMem mem = solver;
  return ((KINLsMem)mem->kin_lmem)->LS;
}

static void viewAttempt(void* solver, sunTimerAttemptView* attempt) {
  (void)solver, (void)attempt; /* it takes no steps */
}

static void viewCall(void* solver, sunTimerFunction function, sunTimerCallView* call) {
  (void)solver, (void)function;
  call->t = (double)NAN;
}

static void viewReturn(void* solver, int flag, sunTimerReturnView* view) {
  KINMem mem = solver;
  view->t = (double)NAN;
  view->h = (double)NAN;
  if (flag != KIN_LINESEARCH_NONCONV && flag != KIN_MAXITER_REACHED &&
      flag != KIN_LINESEARCH_BCFAIL) {
    return;
  }
  view->residual = sunTimerValuesOf(mem->kin_fval);
  view->residual_scale = sunTimerValuesOf(mem->kin_fscale);
}
