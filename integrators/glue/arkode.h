/* Reads the configuration, counters and errors of an ARKODE solver, whatever its stepper. */
#define SUNTIMER_RESUMABLE ARK_TOO_MUCH_WORK
#include "package.h"

SUNTIMER_EXPOSED(Band);
#if SUNTIMER_SINCE(7, 2)
SUNTIMER_EXPOSED(Splitting);
SUNTIMER_EXPOSED(Forcing);
#endif

#define USES(stepper) (mem->step_mem && mem->step_init == stepper##Step_Init)

static const char* method(ARKodeMem mem) {
  if (USES(ark)) {
    ARKodeARKStepMem ark = mem->step_mem;
    if (!ark->implicit) return "ARKStep explicit";
    return ark->explicit ? "ARKStep ImEx" : "ARKStep implicit";
  }
  if (USES(erk)) return "ERKStep";
  if (USES(mri)) return "MRIStep";
#if SUNTIMER_SINCE(6, 6)
  if (USES(sprk)) return "SPRKStep";
#endif
#if SUNTIMER_SINCE(7, 2)
  if (USES(lsrk)) return "LSRKStep";
  if (SUNTIMER_IS(mem->step_init, Splitting)) return "SplittingStep";
  if (SUNTIMER_IS(mem->step_init, Forcing)) return "ForcingStep";
#endif
  return "custom";
}

static ARKLsMem linear(ARKodeMem mem) {
  if (USES(ark)) return ((ARKodeARKStepMem)mem->step_mem)->lmem;
  return USES(mri) ? ((ARKodeMRIStepMem)mem->step_mem)->lmem : NULL;
}

SUNTIMER_ALWAYS_INLINE void describe(void* solver, sunTimerSetup* setup) {
  ARKodeMem mem = solver;
  ARKLsMem ls = linear(mem);
  setup->method = method(mem);
  setup->t = (double)mem->tn;
  setup->unknowns = sunTimerLength(mem->yn);
  if (mem->itol == ARK_SS || mem->itol == ARK_SV) {
    sunTimerDescribeTolerances(mem->reltol, mem->Sabstol, mem->itol == ARK_SV ? mem->Vabstol : NULL,
                               mem->nst == 0, setup);
  }
  if (!ls || (USES(ark) && !((ARKodeARKStepMem)mem->step_mem)->implicit)) return;
  sunTimerDescribeLinear(mem, ls->LS, mem->nst == 0, (sunTimerFunction)ls->psolve,
                         SUNTIMER_OWN(Band), setup);
}

static void locate(void* solver, double* t, double* h) {
  ARKodeMem mem = solver;
  *t = (double)mem->tn;
  *h = (double)mem->h;
}

SUNTIMER_ALWAYS_INLINE void readCounters(void* solver, sunTimerReader* reader) {
  ARKodeMem mem = solver;
  SUNTIMER_PART(ARKodeARKStepMemRec, ark, USES(ark), mem->step_mem);
  SUNTIMER_PART(ARKodeERKStepMemRec, erk, USES(erk), mem->step_mem);
  SUNTIMER_PART(ARKodeMRIStepMemRec, mri, USES(mri), mem->step_mem);
#if SUNTIMER_SINCE(6, 6)
  SUNTIMER_PART(ARKodeSPRKStepMemRec, sprk, USES(sprk), mem->step_mem);
#endif
#if SUNTIMER_SINCE(7, 2)
  SUNTIMER_PART(ARKodeLSRKStepMemRec, lsrk, USES(lsrk), mem->step_mem);
#endif
  SUNTIMER_PART(ARKLsMemRec, ls, linear(mem), linear(mem));
  SUNTIMER_PART(ARKLsMassMemRec, mass, ark->mass_mem, ark->mass_mem);
  SUNTIMER_PART(ARKBandPrecDataRec, band, SUNTIMER_IS(ls->psolve, Band), ls->P_data);
  SUNTIMER_PART(ARKBBDPrecDataRec, bbd, SUNTIMER_IS(ls->psolve, BBD), ls->P_data);
  SUNTIMER_COUNTERS(SUNTIMER_READ_COUNTER)
}

int SUNTIMER_OWN(Order)(void* solver) {
  ARKodeMem mem = solver;
  if (USES(mri)) return ((ARKodeMRIStepMem)mem->step_mem)->q;
#if SUNTIMER_SINCE(6, 6)
  if (USES(sprk)) return ((ARKodeSPRKStepMem)mem->step_mem)->method->q;
#endif
#if SUNTIMER_SINCE(7, 2)
  if (SUNTIMER_IS(mem->step_init, Forcing)) return 1;
  if (SUNTIMER_IS(mem->step_init, Splitting)) {
    return ((ARKodeSplittingStepMem)mem->step_mem)->coefficients->order;
  }
#endif
  return mem->hadapt_mem->q;
}

void* SUNTIMER_OWN(InnerSolver)(void* stepper) {
  return stepper ? ((MRIStepInnerStepper)stepper)->content : NULL;
}

#if SUNTIMER_SINCE(7, 2)
void* SUNTIMER_OWN(StepperSolver)(void* stepper) {
  void* content = NULL;
  return SUNStepper_GetContent(stepper, &content) == SUN_SUCCESS ? content : NULL;
}
#endif

static SUNLinearSolver linearInUse(void* solver) {
  ARKodeMem mem = solver;
  return linear(mem)->LS;
}

/* Every stepper leaves its error estimate in tempv1. */
void SUNTIMER_OWN(Blame)(void* solver, double scale) {
  ARKodeMem mem = solver;
  sunTimerBlameWorst(mem, mem->tempv1, mem->ewt, NULL, scale);
}

/* A fixed step has no error estimate. */
static void viewAttempt(void* solver, sunTimerAttemptView* attempt) {
  ARKodeMem mem = solver;
  N_Vector correction = mem->fixedstep ? NULL : mem->tempv1;
  if (!attempt->converged) correction = USES(ark) ? ((ARKodeARKStepMem)mem->step_mem)->zcor : NULL;
  attempt->t = (double)(mem->tn + mem->h);
  attempt->h = (double)mem->h;
  attempt->order = SUNTIMER_ORDER(mem);
  attempt->max_step = sunTimerMaxStep(mem->hmax_inv);
  attempt->has_stop_time = mem->tstopset;
  attempt->stop_time = (double)mem->tstop;
  attempt->correction = sunTimerValuesOf(correction);
  attempt->weights = sunTimerValuesOf(mem->ewt);
}

static void viewCall(void* solver, sunTimerFunction function, sunTimerCallView* call) {
  ARKodeMem mem = solver;
  SUNTIMER_PART(ARKodeARKStepMemRec, ark, USES(ark), mem->step_mem);
  call->secondary = USES(mri) || (ark->implicit && function == (sunTimerFunction)ark->fe);
}

static void viewReturn(void* solver, int flag, sunTimerReturnView* view) {
  ARKodeMem mem = solver;
  (void)flag;
  locate(solver, &view->t, &view->h);
  view->min_step = (double)mem->hmin;
  view->steps = mem->nst;
  view->round_off = (double)mem->uround;
}
