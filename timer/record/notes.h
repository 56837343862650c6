/* What the user says about the run: labels, values, components' names and topologies. */
#ifndef SUNTIMER_NOTES_H
#define SUNTIMER_NOTES_H

#include "../profile/profile.h"

/* The caller of these holds the state lock. */
const char* sunTimerComponentName(long long index);
void sunTimerNotesCopy(sunTimerProfile* profile, int rank);

#endif
