/* Scales the tolerances that a program gives its integrators, by SUNTIMER_TOLERANCE_FACTOR and by a
 * name's `tolerance` and `sensitivity_tolerance`. */
#ifndef SUNTIMER_TOLERANCE_H
#define SUNTIMER_TOLERANCE_H

#include "hook.h"

extern const Hooks toleranceHooks;

#endif
