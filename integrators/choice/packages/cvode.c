/* The problem of CVODE and CVODES. */
#include "choice/newton/ode.h"

const sunTimerProblem sunTimerProblem_cvode = {.family = SUNTIMER_CVODE,
                                               .setter_suffix = "",
                                               .callbacks = &sunTimerOdeCallbacks,
                                               .use_band_preconditioner =
                                                   sunTimerOdeUseBandPreconditioner};
