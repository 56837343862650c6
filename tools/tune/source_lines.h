/* The lines that give a program the winner for good. */
#ifndef SUNTIMER_SOURCE_LINES_H
#define SUNTIMER_SOURCE_LINES_H

#include "problem.h"

/* Prints them on stdout. `winner` is a valid name, and `run` one of its runs. */
void putSourceLines(const Problem* problem, const char* winner, const Behaviour* run);

#endif
