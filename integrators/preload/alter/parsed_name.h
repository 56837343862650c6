/* Reads a name once for the whole process. */
#ifndef SUNTIMER_PRELOAD_PARSED_NAME_H
#define SUNTIMER_PRELOAD_PARSED_NAME_H

#include "choice/name/spec.h"

/* As sunTimerSpecParse. Each integrator needs the name several times, so the first is kept. */
int parseAsked(const char* text, sunTimerSpec* spec, char why[CHOICE_MESSAGE_SIZE]);

#endif
