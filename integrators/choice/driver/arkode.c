/* Attaches a choice to ARKODE. */
#include <arkode/arkode_arkstep.h>
#include <arkode/arkode_bandpre.h>

#include "driver.h"

/* Before 7.1 each stepper has functions of its own. */
#if SUNDIALS_VERSION_MAJOR * 100 + SUNDIALS_VERSION_MINOR < 701
#define ARKodeSetLinearSolver ARKStepSetLinearSolver
#define ARKodeSetJacFn ARKStepSetJacFn
#define ARKodeSetJacTimes ARKStepSetJacTimes
#define ARKodeSetPreconditioner ARKStepSetPreconditioner
#define ARKodeSetOrder ARKStepSetOrder
#define ARKodeGetErrWeights ARKStepGetErrWeights
#define ARKodeGetCurrentGamma ARKStepGetCurrentGamma
#endif

int SUNTimerChoice_AttachARKode(SUNTimerChoice choice, void* arkode_mem, const char* text) {
  const sunTimerIntegrator integrator = {.package = "ARKODE",
                                         .mem = arkode_mem,
                                         CHOICE_METHODS(ARKodeSetLinearSolver, ARKodeSetJacFn,
                                                        ARKodeSetJacTimes, ARKodeSetPreconditioner,
                                                        ARKodeGetErrWeights),
                                         .set_order = ARKodeSetOrder,
                                         .get_gamma = ARKodeGetCurrentGamma,
                                         .band_preconditioner = (sunTimerCallback)ARKBandPrecInit};
  return sunTimerChoiceAttach(choice, &integrator, text);
}
