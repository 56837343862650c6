/* Attaches a choice to CVODE or CVODES, whose functions have the same names and types. */
#ifdef SUNTIMER_CHOICE_CVODES
#include <cvodes/cvodes.h>
#include <cvodes/cvodes_bandpre.h>
#else
#include <cvode/cvode.h>
#include <cvode/cvode_bandpre.h>
#endif

#include "choice_impl.h"

static int attach(void* mem, SUNLinearSolver solver, SUNMatrix matrix, const sunTimerPlan* plan) {
  int flag = CVodeSetLinearSolver(mem, solver, matrix);
  if (!flag && plan->jacobian) flag = CVodeSetJacFn(mem, (CVLsJacFn)plan->jacobian);
  if (!flag && plan->times) {
    flag = CVodeSetJacTimes(mem, (CVLsJacTimesSetupFn)plan->times_setup,
                            (CVLsJacTimesVecFn)plan->times);
  }
  if (flag || plan->side == SUN_PREC_NONE) return flag;
  if (!plan->pre_solve) return CVBandPrecInit(mem, plan->length, plan->upper, plan->lower);
  return CVodeSetPreconditioner(mem, (CVLsPrecSetupFn)plan->pre_setup,
                                (CVLsPrecSolveFn)plan->pre_solve);
}

int SUNTimerChoice_AttachCVode(SUNTimerChoice choice, void* cvode_mem, const char* text) {
  static const sunTimerChoicePackage package = {"CVODE", CHOICE_FOR_ODE, attach};
  return sunTimerChoiceAttach(choice, &package, cvode_mem, text);
}
