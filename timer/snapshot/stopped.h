/* Notes in a profile where a thread stands. */
#ifndef SUNTIMER_STOPPED_H
#define SUNTIMER_STOPPED_H

#include "subject.h"

/* Does so unless the profile has a place that tells more. The thread's solvers are in it. */
void sunTimerNoteStop(const sunTimerSubject* subject, sunTimerRecorder* recorder,
                      sunTimerProfile* profile);

#endif
