/* The library of a matrix or a linear solver, in the folder of another library of its release. */
#ifndef SUNTIMER_PRELOAD_SIBLING_H
#define SUNTIMER_PRELOAD_SIBLING_H

#include <limits.h>

/* Fills `found` with the path of libsundials_NAME beside `path`, and returns whether it exists.
 * `release` is 100 times the major number plus the minor one. */
int findSibling(const char* path, int release, const char* name, char found[PATH_MAX]);

#endif
