/* The SUNTIMER_ variables, and the rank that an MPI launcher leaves in the environment. */
#ifndef SUNTIMER_ENVIRONMENT_H
#define SUNTIMER_ENVIRONMENT_H

#include <stdio.h>

#include "../notes/settings.h"

/* Reads the variables through `get`. A bad value gets one line on `errors`, and is ignored. */
void sunTimerSettingsRead(sunTimerEnvironment* settings, char* (*get)(const char*), FILE* errors);

/* The stream that a target names, or NULL for a path. */
FILE* sunTimerStreamOf(const char* target);

#endif
