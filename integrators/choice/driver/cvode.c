/* Attaches a choice to CVODE or CVODES, whose functions have the same names and types. */
#ifdef SUNTIMER_CHOICE_CVODES
#include <cvodes/cvodes.h>
#include <cvodes/cvodes_bandpre.h>
#else
#include <cvode/cvode.h>
#include <cvode/cvode_bandpre.h>
#endif

#include "driver.h"

int SUNTimerChoice_AttachCVode(SUNTimerChoice choice, void* cvode_mem, const char* text) {
  const sunTimerIntegrator integrator = {.package = "CVODE",
                                         .mem = cvode_mem,
                                         CHOICE_METHODS(CVodeSetLinearSolver, CVodeSetJacFn,
                                                        CVodeSetJacTimes, CVodeSetPreconditioner,
                                                        CVodeGetErrWeights),
                                         .set_order = CVodeSetMaxOrd,
                                         .get_gamma = CVodeGetCurrentGamma,
                                         .band_preconditioner = (sunTimerCallback)CVBandPrecInit};
  return sunTimerChoiceAttach(choice, &integrator, text);
}
