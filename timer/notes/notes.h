/* What the user and the probes say about the run: labels, values, components' names, topologies,
 * what could not be recorded, and the check of the Jacobian. */
#ifndef SUNTIMER_NOTES_H
#define SUNTIMER_NOTES_H

#include "../profile/profile.h"
#include "notebook.h"
#include "package.h"

/* These four return a status. */
int sunTimerNoteLabel(const char* key, const char* text);
int sunTimerNoteValue(const char* key, double value);
int sunTimerNoteComponentName(long long index, const char* name);
int sunTimerNoteTopology(const char* name, int ndims, const int* sizes, const int* periodic,
                         const int* coords);

void sunTimerNoteUnusedCallback(const char* name);
void sunTimerNoteLeftAlone(const char* solver_and_cause);
void sunTimerNoteJacobianCheck(const sunTimerJacobianCheck* check);

/* Notes a package's kind of probe and what it misses. Returns false without memory. */
int sunTimerNotePackage(const sunTimerPackage* package);

/* Has each label shown to `observer` as it is set. Call it before the process has threads. */
typedef void (*sunTimerLabelObserver)(const char* key, const char* text);
void sunTimerObserveLabels(sunTimerLabelObserver observer);

/* For this process's notebook, the caller of these holds the state lock. */
const char* sunTimerComponentName(const sunTimerNotebook* notebook, long long index);
void sunTimerNotesCopy(const sunTimerNotebook* notebook, sunTimerProfile* profile, int rank);

#endif
