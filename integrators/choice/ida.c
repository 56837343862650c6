/* Attaches a choice to IDA or IDAS, whose functions have the same names and types. */
#ifdef SUNTIMER_CHOICE_IDAS
#include <idas/idas.h>
#include <idas/idas_bbdpre.h>
#else
#include <ida/ida.h>
#include <ida/ida_bbdpre.h>
#endif

#include "choice_impl.h"

static int attach(void* mem, SUNLinearSolver solver, SUNMatrix matrix, const sunTimerPlan* plan) {
  int flag = IDASetLinearSolver(mem, solver, matrix);
  if (!flag && plan->jacobian) flag = IDASetJacFn(mem, (IDALsJacFn)plan->jacobian);
  if (!flag && plan->times) {
    flag = IDASetJacTimes(mem, (IDALsJacTimesSetupFn)plan->times_setup,
                          (IDALsJacTimesVecFn)plan->times);
  }
  if (flag || plan->side == SUN_PREC_NONE) return flag;
  if (plan->pre_solve) {
    return IDASetPreconditioner(mem, (IDALsPrecSetupFn)plan->pre_setup,
                                (IDALsPrecSolveFn)plan->pre_solve);
  }
  /* IDA has no band preconditioner, but on one process the band-block-diagonal one is just that. */
  return IDABBDPrecInit(mem, plan->length, plan->upper, plan->lower, plan->upper, plan->lower, 0,
                        (IDABBDLocalFn)plan->local_residual, NULL);
}

int SUNTimerChoice_AttachIDA(SUNTimerChoice choice, void* ida_mem, const char* text) {
  static const sunTimerChoicePackage package = {"IDA", CHOICE_FOR_DAE, attach};
  return sunTimerChoiceAttach(choice, &package, ida_mem, text);
}
