/* Finds a kind of solver's getters in a library, and makes of them a package for the recorder. */
#ifndef SUNTIMER_PRELOAD_PACKAGE_H
#define SUNTIMER_PRELOAD_PACKAGE_H

#include "interface.h"

/* NULL without memory. */
Interface* interfaceOf(Library* library, SolverKind kind);

#endif
