/* Reports on request, at intervals and at the end. */
#ifndef SUNTIMER_OUTPUT_H
#define SUNTIMER_OUTPUT_H

#include <stdio.h>

#include "../profile/profile.h"
#include "copies.h"

void sunTimerOutputStart(void);

/* Writes to "stdout", "stderr" or a path, and names a failure on stderr. Returns a status. */
int sunTimerOutput(const sunTimerProfile* profile, const char* target);

/* These print or write this copy's report, and return a status. */
int sunTimerOutputPrint(FILE* stream);
int sunTimerOutputWrite(const char* path);

/* Writes the files of SUNTIMER_INTERVAL, if that is due. */
void sunTimerOutputIfDue(void);

/* Writes the targets of SUNTIMER_OUTPUT for any fate but SUNTIMER_CARRIES_ON. A copy that has timed
 * nothing adds a report only if `even_if_empty`, or if the program has described its run to it. The
 * caller holds all locks. */
void sunTimerOutputAtEnd(sunTimerFate fate, int even_if_empty);

#endif
