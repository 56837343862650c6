/* Copies a thread's recorder out of another process, with the pointers that a snapshot follows.
 * Any other pointer in a copy leads nowhere. */
#ifndef SUNTIMER_LIVE_RECORDER_COPY_H
#define SUNTIMER_LIVE_RECORDER_COPY_H

#include "addresses.h"
#include "record/recorder.h"
#include "remote.h"

/* NULL after a failure. Its `next` is an address in the process. Its logs are added to `logs`. */
sunTimerRecorder* copyRecorder(Remote* remote, const sunTimerRecorder* address, Addresses* logs);

/* Puts the steps that wait in a copy's open calls where a snapshot finds them. `view` is of it. */
void showWaitingSteps(sunTimerRecorder* recorder, const sunTimerView* view);

#endif
