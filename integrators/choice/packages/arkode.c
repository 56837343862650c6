/* The problem of ARKODE, whose function is its implicit part. */
#include "choice/ode.h"

const sunTimerProblem sunTimerProblem_arkode = {.family = SUNTIMER_ARKODE,
                                                .setter_suffix = "",
                                                .callbacks = &sunTimerOdeCallbacks,
                                                .use_band_preconditioner =
                                                    sunTimerOdeUseBandPreconditioner};
