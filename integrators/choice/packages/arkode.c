/* The problem of ARKODE, whose function is its implicit part. */
#include "choice/newton/ode.h"

/* ARKODE's own crashes if the program sets its user data again, which overwrites the
 * preconditioner's. So it serves only a driver that offers no function for ours. */
static int hasBandPreconditioner(const sunTimerOffer* offer) { return !offer->function; }

const sunTimerProblem sunTimerProblem_arkode = {.family = SUNTIMER_ARKODE,
                                                .setter_suffix = "",
                                                .callbacks = &sunTimerOdeCallbacks,
                                                .has_band_preconditioner = hasBandPreconditioner,
                                                .use_band_preconditioner =
                                                    sunTimerOdeUseBandPreconditioner};
