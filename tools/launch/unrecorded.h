/* Finds the one cause for which a run recorded nothing. */
#ifndef SUNTIMER_UNRECORDED_H
#define SUNTIMER_UNRECORDED_H

#include "types.h"

/* A newly allocated clause. `noted` is what a process has said, or NULL; `folder` is the run's. */
char* whyUnrecorded(const Launch* launch, Outcome* outcome, const char* noted, const char* folder);

/* For a run with a log: if its errors tell of a SUNDIALS that the loader did not find, shows what
 * to do. */
void noteMissingLibrary(const char* log);

#endif
