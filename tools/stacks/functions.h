/* Turns samples into the member `functions` of a profile. */
#ifndef SUNTIMER_STACKS_FUNCTIONS_H
#define SUNTIMER_STACKS_FUNCTIONS_H

#include "profile/profile.h"
#include "samples.h"

/* The profile must have none yet. They come in the order of falling `seconds`. */
void addFunctions(const Samples* samples, sunTimerProfile* profile);

#endif
