/* The problem of CVODE and CVODES. */
#include "choice/ode.h"

const sunTimerProblem sunTimerProblem_cvode = {.family = SUNTIMER_CVODE,
                                               .setter_suffix = "",
                                               .callbacks = &sunTimerOdeCallbacks,
                                               .use_band_preconditioner =
                                                   sunTimerOdeUseBandPreconditioner};
