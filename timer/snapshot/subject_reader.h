/* Reads what a process has recorded into a profile. */
#ifndef SUNTIMER_SUBJECT_READER_H
#define SUNTIMER_SUBJECT_READER_H

#include "subject.h"

/* Adds the threads, solvers, notes, failures and warnings to a profile that names its host. For
 * this process the caller holds the state lock. */
void sunTimerSubjectRead(const sunTimerSubject* subject, sunTimerProfile* profile);

/* Gives a profile the cost and the resolution of this process's clock. */
void sunTimerNoteClockCost(sunTimerProfile* profile);

#endif
