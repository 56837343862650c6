/* Brings the preload library into the processes of a run. */
#ifndef SUNTIMER_LAUNCH_PROBES_H
#define SUNTIMER_LAUNCH_PROBES_H

#include "environment.h"
#include "options.h"

/* Sets the variables by which each process gets the preload library, and learns of `probes`.
 * `folder` is the run's. Where a second one is needed, it sets `link_folder`, which the caller
 * removes. Returns the exit status. */
int addProbes(Probes probes, const char* folder, Texts* environment, char** link_folder);

#endif
