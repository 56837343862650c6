/* A .cubex archive. */
#ifndef SUNTIMER_CUBE_FORMAT_H
#define SUNTIMER_CUBE_FORMAT_H

#include <stdio.h>

#include "cube_model.h"

/* Prints the archive, and returns a status. */
int sunTimerCubePrint(const sunTimerCube* cube, FILE* stream);

#endif
