/* What the user and the probes say about the run: labels, values, components' names, topologies,
 * what could not be recorded, and the check of the Jacobian. */
#ifndef SUNTIMER_NOTES_H
#define SUNTIMER_NOTES_H

#include "../profile/profile.h"
#include "package.h"

/* Notes a package's kind of probe and what it misses. Returns false without memory. */
int sunTimerNotePackage(const sunTimerPackage* package);

/* Has each label shown to `observer` as it is set. Call it before the process has threads. */
typedef void (*sunTimerLabelObserver)(const char* key, const char* text);
void sunTimerObserveLabels(sunTimerLabelObserver observer);

/* The caller of these holds the state lock. */
const char* sunTimerComponentName(long long index);
void sunTimerNotesCopy(sunTimerProfile* profile, int rank);

#endif
