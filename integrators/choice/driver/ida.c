/* Attaches a choice to IDA or IDAS, whose functions have the same names and types. */
#ifdef SUNTIMER_CHOICE_IDAS
#include <idas/idas.h>
#include <idas/idas_bbdpre.h>
#else
#include <ida/ida.h>
#include <ida/ida_bbdpre.h>
#endif

#include "driver.h"

int SUNTimerChoice_AttachIDA(SUNTimerChoice choice, void* ida_mem, const char* text) {
  const sunTimerIntegrator integrator = {.package = "IDA",
                                         .mem = ida_mem,
                                         CHOICE_METHODS(IDASetLinearSolver, IDASetJacFn,
                                                        IDASetJacTimes, IDASetPreconditioner,
                                                        IDAGetErrWeights),
                                         .set_order = IDASetMaxOrd,
                                         .band_preconditioner = (sunTimerCallback)IDABBDPrecInit};
  return sunTimerChoiceAttach(choice, &integrator, text);
}
