/* Reads the configuration, counters and errors of a CVODE or CVODES solver. */
#define SUNTIMER_RESUMABLE CV_TOO_MUCH_WORK
#include "package.h"

SUNTIMER_EXPOSED(Diagonal);
SUNTIMER_EXPOSED(Band);

SUNTIMER_ALWAYS_INLINE void describe(void* solver, sunTimerSetup* setup) {
  CVodeMem mem = solver;
  setup->method = mem->cv_lmm == CV_BDF ? "BDF" : "Adams";
  setup->t = (double)mem->cv_tn;
  setup->unknowns = sunTimerLength(mem->cv_ewt);
  if (SUNTIMER_LIKELY(mem->cv_itol == CV_SS || mem->cv_itol == CV_SV)) {
    sunTimerDescribeTolerances(mem->cv_reltol, mem->cv_Sabstol,
                               mem->cv_itol == CV_SV ? mem->cv_Vabstol : NULL, mem->cv_nst == 0,
                               setup);
  }
  if (!mem->cv_lmem) return;
  if (SUNTIMER_LIKELY(mem->cv_lsolve == cvLsSolve)) {
    CVLsMem ls = mem->cv_lmem;
    sunTimerDescribeLinear(mem, ls->LS, mem->cv_nst == 0, (sunTimerFunction)ls->psolve,
                           SUNTIMER_OWN(Band), setup);
  } else {
    setup->linear_solver = SUNTIMER_IS(mem->cv_lsolve, Diagonal) ? "diag" : "custom";
  }
}

static void locate(void* solver, double* t, double* h) {
  CVodeMem mem = solver;
  *t = (double)mem->cv_tn;
  *h = (double)mem->cv_h;
}

SUNTIMER_ALWAYS_INLINE void readCounters(void* solver, sunTimerReader* reader) {
  static const CVDiagMemRec no_diagonal;
  CVodeMem mem = solver;
  SUNTIMER_PART(CVLsMemRec, ls, SUNTIMER_LIKELY(mem->cv_lmem && mem->cv_lsolve == cvLsSolve),
                mem->cv_lmem);
  SUNTIMER_PART(CVBandPrecDataRec, band, SUNTIMER_IS(ls->psolve, Band), ls->P_data);
  SUNTIMER_PART(CVBBDPrecDataRec, bbd, SUNTIMER_IS(ls->psolve, BBD), ls->P_data);
  const CVDiagMemRec* diagonal =
      ls == &no_ls && mem->cv_lmem && SUNTIMER_IS(mem->cv_lsolve, Diagonal) ? mem->cv_lmem
                                                                            : &no_diagonal;
  SUNTIMER_COUNTERS(SUNTIMER_READ_COUNTER)
}

static SUNLinearSolver linearInUse(void* solver) {
  CVodeMem mem = solver;
  return ((CVLsMem)mem->cv_lmem)->LS;
}

void SUNTIMER_OWN(Blame)(void* solver, double scale) {
  CVodeMem mem = solver;
  N_Vector error = mem->cv_acor;
#ifdef CV_PROJFUNC_FAIL
  if (mem->proj_applied && mem->proj_mem->err_proj) error = mem->cv_ftemp;
#endif
  sunTimerBlameWorst(mem, error, mem->cv_ewt, NULL, scale);
}

static void viewAttempt(void* solver, sunTimerAttemptView* attempt) {
  CVodeMem mem = solver;
  attempt->t = (double)mem->cv_tn;
  attempt->h = (double)mem->cv_h;
  attempt->order = mem->cv_q;
  attempt->max_step = sunTimerMaxStep(mem->cv_hmax_inv);
  attempt->has_stop_time = mem->cv_tstopset;
  attempt->stop_time = (double)mem->cv_tstop;
#if !SUNTIMER_SINCE(7, 6) /* later ones are not known to keep it */
  attempt->output_time = (double)mem->cv_toutc;
#endif
  attempt->correction = sunTimerValuesOf(mem->cv_acor);
  attempt->weights = sunTimerValuesOf(mem->cv_ewt);
}

static void viewCall(void* solver, sunTimerFunction function, sunTimerCallView* call) {
  (void)solver, (void)function, (void)call;
}

static void viewReturn(void* solver, int flag, sunTimerReturnView* view) {
  CVodeMem mem = solver;
  (void)flag;
  locate(solver, &view->t, &view->h);
  view->min_step = (double)mem->cv_hmin;
  view->steps = mem->cv_nst;
  view->round_off = (double)mem->cv_uround;
}
