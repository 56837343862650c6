/* ARKODE has no getter for two settings that a choice must respect. It tells what we need in the
 * text of its parameters, whose words are the same from 6.0 on. */
#ifndef SUNTIMER_CHOICE_ARKODE_PARAMETERS_H
#define SUNTIMER_CHOICE_ARKODE_PARAMETERS_H

#include "sundials/call/conditions.h"

/* Adds them to `conditions`. Returns 0, or -1 if there is no room for the text. */
int sunTimerReadArkodeParameters(void* arkode_mem, sunTimerConditions* conditions);

#endif
