/* Reads the configuration, counters and errors of an IDA or IDAS solver. */
#define SUNTIMER_RESUMABLE IDA_TOO_MUCH_WORK
#include "package.h"

SUNTIMER_ALWAYS_INLINE void describe(void* solver, sunTimerSetup* setup) {
  IDAMem mem = solver;
  setup->method = "BDF";
  setup->t = (double)mem->ida_tn;
  setup->unknowns = sunTimerLength(mem->ida_ewt);
  if (mem->ida_itol == IDA_SS || mem->ida_itol == IDA_SV) {
    sunTimerDescribeTolerances(mem->ida_rtol, mem->ida_Satol,
                               mem->ida_itol == IDA_SV ? mem->ida_Vatol : NULL, mem->ida_nst == 0,
                               setup);
  }
  if (!mem->ida_lmem) return;
  if (mem->ida_lsolve == idaLsSolve) {
    IDALsMem ls = mem->ida_lmem;
    sunTimerDescribeLinear(mem, ls->LS, mem->ida_nst == 0, (sunTimerFunction)ls->psolve, NULL,
                           setup);
  } else {
    setup->linear_solver = "custom";
  }
}

static void locate(void* solver, double* t, double* h) {
  IDAMem mem = solver;
  *t = (double)mem->ida_tn;
  *h = (double)mem->ida_hh;
}

SUNTIMER_ALWAYS_INLINE void readCounters(void* solver, sunTimerReader* reader) {
  IDAMem mem = solver;
  SUNTIMER_PART(IDALsMemRec, ls, mem->ida_lmem && mem->ida_lsolve == idaLsSolve, mem->ida_lmem);
  SUNTIMER_PART(IBBDPrecDataRec, bbd, SUNTIMER_IS(ls->psolve, BBD), ls->pdata);
  SUNTIMER_COUNTERS(SUNTIMER_READ_COUNTER)
}

static SUNLinearSolver linearInUse(void* solver) {
  IDAMem mem = solver;
  return ((IDALsMem)mem->ida_lmem)->LS;
}

void SUNTIMER_OWN(Blame)(void* solver, double scale) {
  IDAMem mem = solver;
  sunTimerBlameWorst(mem, mem->ida_ee, mem->ida_ewt, mem->ida_suppressalg ? mem->ida_id : NULL,
                     scale);
}

static void viewAttempt(void* solver, sunTimerAttemptView* attempt) {
  IDAMem mem = solver;
  attempt->residual = 1;
  attempt->t = (double)mem->ida_tn;
  attempt->h = (double)mem->ida_hh;
  attempt->order = mem->ida_kk;
  attempt->max_step = sunTimerMaxStep(mem->ida_hmax_inv);
  attempt->has_stop_time = mem->ida_tstopset;
  attempt->stop_time = (double)mem->ida_tstop;
#if !SUNTIMER_SINCE(7, 6) /* later ones are not known to keep it */
  attempt->output_time = (double)mem->ida_toutc;
#endif
  attempt->correction = sunTimerValuesOf(mem->ida_ee);
  attempt->weights = sunTimerValuesOf(mem->ida_ewt);
  attempt->differential = sunTimerValuesOf(mem->ida_id);
  attempt->algebraic_untested = mem->ida_suppressalg;
}

static void viewCall(void* solver, sunTimerFunction function, sunTimerCallView* call) {
  (void)solver, (void)function, (void)call;
}

static void viewReturn(void* solver, int flag, sunTimerReturnView* view) {
  IDAMem mem = solver;
  (void)flag;
  locate(solver, &view->t, &view->h);
#if SUNTIMER_SINCE(6, 2)
  view->min_step = (double)mem->ida_hmin;
#endif
  view->steps = mem->ida_nst;
  view->round_off = (double)mem->ida_uround;
}
