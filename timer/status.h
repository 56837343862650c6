/* The public header as the module and SUNDIALS see it: without the unprefixed classic names. */
#ifndef SUNTIMER_STATUS_H
#define SUNTIMER_STATUS_H

#ifndef SUNTIMER_NO_CLASSIC_NAMES
#define SUNTIMER_NO_CLASSIC_NAMES
#endif
#include <sundials/sundials_timer.h>

#endif
