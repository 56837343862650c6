/* The values of a CUBE file's metrics. */
#ifndef SUNTIMER_CUBE_VALUES_H
#define SUNTIMER_CUBE_VALUES_H

#include <stdio.h>

#include "cube_mapping.h"

/* The last step: adds the metrics and their values, prints the file and returns a status. */
int sunTimerCubePrintMetrics(sunTimerCubeMapping* mapping, FILE* stream);

#endif
