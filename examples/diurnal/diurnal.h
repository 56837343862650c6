/* Diurnal kinetics: singlet oxygen and ozone in a slice of the stratosphere, for a day and a night.
 *
 * The equations are those that SUNDIALS states for its example cvDiurnal_kry. */
#ifndef EXAMPLES_DIURNAL_H
#define EXAMPLES_DIURNAL_H

#include "../common/problem.h"

/* Two unknowns at each of mesh * mesh points, with an output every six hours. `mesh` is at least
 * 2. NULL without memory. */
Problem* diurnalCreate(int mesh);

#endif
