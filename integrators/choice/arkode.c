/* Attaches a choice to ARKODE. */
#include <arkode/arkode_arkstep.h>
#include <arkode/arkode_bandpre.h>

#include "choice_impl.h"

/* Before 7.1 each stepper has functions of its own. */
#if SUNDIALS_VERSION_MAJOR * 100 + SUNDIALS_VERSION_MINOR < 701
#define ARKodeSetLinearSolver ARKStepSetLinearSolver
#define ARKodeSetJacFn ARKStepSetJacFn
#define ARKodeSetJacTimes ARKStepSetJacTimes
#define ARKodeSetPreconditioner ARKStepSetPreconditioner
#endif

static int attach(void* mem, SUNLinearSolver solver, SUNMatrix matrix, const sunTimerPlan* plan) {
  int flag = ARKodeSetLinearSolver(mem, solver, matrix);
  if (!flag && plan->jacobian) flag = ARKodeSetJacFn(mem, (ARKLsJacFn)plan->jacobian);
  if (!flag && plan->times) {
    flag = ARKodeSetJacTimes(mem, (ARKLsJacTimesSetupFn)plan->times_setup,
                             (ARKLsJacTimesVecFn)plan->times);
  }
  if (flag || plan->side == SUN_PREC_NONE) return flag;
  if (!plan->pre_solve) return ARKBandPrecInit(mem, plan->length, plan->upper, plan->lower);
  return ARKodeSetPreconditioner(mem, (ARKLsPrecSetupFn)plan->pre_setup,
                                 (ARKLsPrecSolveFn)plan->pre_solve);
}

int SUNTimerChoice_AttachARKode(SUNTimerChoice choice, void* arkode_mem, const char* text) {
  static const sunTimerChoicePackage package = {"ARKODE", CHOICE_FOR_ODE, attach};
  return sunTimerChoiceAttach(choice, &package, arkode_mem, text);
}
