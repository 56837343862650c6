/* The lines of C that give a compiled program the winner for good. */
#ifndef SUNTIMER_TUNE_C_LINES_H
#define SUNTIMER_TUNE_C_LINES_H

#include "problem.h"

void putLinesOfC(const Problem* problem, const char* winner, const Behaviour* run);

#endif
