/* Names configurations after their paths. */
#ifndef SUNTIMER_RUN_NAMES_H
#define SUNTIMER_RUN_NAMES_H

#include "repeats.h"

/* A short name where it is unique, else the path, with a number if that is given twice. */
void nameConfigurations(Runs* runs);

#endif
