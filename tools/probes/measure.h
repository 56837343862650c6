/* Finds out how a SUNDIALS that has no header was built. */
#ifndef SUNTIMER_PROBES_MEASURE_H
#define SUNTIMER_PROBES_MEASURE_H

#include "build.h"

/* Loads the library into this process for good, and fills in the build whose `folder` holds it.
 * Where that fails, `precision` stays NULL. `ours` may be NULL. */
void measureBuild(const char* library, const Build* ours, Build* build);

#endif
