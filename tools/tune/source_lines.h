/* The lines of C that give a program the winner for good. */
#ifndef SUNTIMER_SOURCE_LINES_H
#define SUNTIMER_SOURCE_LINES_H

#include "candidates.h"

/* Prints them on stdout. `winner` is a valid name. */
void putSourceLines(const Problem* problem, const char* winner);

#endif
