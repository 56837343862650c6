/* Finds out how a library of SUNDIALS was built, from its functions alone. */
#ifndef SUNTIMER_SUNDIALS_BUILD_H
#define SUNTIMER_SUNDIALS_BUILD_H

#include "types.h"

/* What cannot be found out is 0. Releases before 3.0 tell nothing. */
typedef struct {
  char version[32];
  int release;
  int real_bytes, index_bytes;
} sunTimerBuild;

sunTimerBuild sunTimerBuildOf(sunTimerFinder find, const void* library);

#endif
