/* The definitions in a .cubex archive. */
#ifndef SUNTIMER_CUBE_ANCHOR_H
#define SUNTIMER_CUBE_ANCHOR_H

#include <stdio.h>

#include "cube_model.h"

/* Prints the member anchor.xml, and returns the number of bytes. A NULL stream only counts. */
uint64_t sunTimerCubePrintAnchor(const sunTimerCube* cube, FILE* stream);

#endif
