/* The system tree of a CUBE file. */
#ifndef SUNTIMER_CUBE_SYSTEM_H
#define SUNTIMER_CUBE_SYSTEM_H

#include "cube_mapping.h"

/* Fills the locations, the topologies and `column_of`, or sets the store's `failed`. */
void sunTimerCubeMapSystem(sunTimerCubeMapping* mapping);

#endif
