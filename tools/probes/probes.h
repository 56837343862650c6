/* Brings the probes into the processes of a run. */
#ifndef SUNTIMER_PROBES_H
#define SUNTIMER_PROBES_H

#include "environment.h"
#include "launch/options.h"

/* Sets the loader's variables so that each process gets the preload library and, unless `probes`
 * rules that out, the patched SUNDIALS where it fits. `folder` is the run's. Where a second one is
 * needed, it sets `link_folder` for removeRunFolder. Returns the exit status. */
int addProbes(Probes probes, const char* folder, Environment* environment, char** link_folder);

#endif
