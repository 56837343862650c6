/* The library of a matrix or a linear solver, in the folder of another library of its release. */
#ifndef SUNTIMER_PRELOAD_SIBLING_H
#define SUNTIMER_PRELOAD_SIBLING_H

#include <limits.h>

#include "library.h"

/* Fills `found` with the path of libsundials_NAME beside the library, and returns whether it
 * exists. A wheel may have put a hash in that name. One that is loaded is known by its `function`
 * too, whatever its name; that may be NULL. */
int findSibling(const Library* library, const char* name, const char* function,
                char found[PATH_MAX]);

#endif
