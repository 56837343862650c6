/* Describes a kind of solver to the recorder, as one of its packages. */
#ifndef SUNTIMER_PRELOAD_PACKAGE_H
#define SUNTIMER_PRELOAD_PACKAGE_H

#include "timed.h"

/* NULL without memory. */
TimedKind* timedKindOf(const Solver* solver);

#endif
