/* What the recorder does with a watch. */
#ifndef SUNTIMER_WATCH_COPY_H
#define SUNTIMER_WATCH_COPY_H

#include "../../profile/signs.h"
#include "views.h"

/* From the thread that owns the watch: starts afresh. */
void sunTimerWatchForget(sunTimerWatch* watch);

/* From any thread: fills all SUNTIMER_SIGN_COUNT signs, but for the names of their components. */
void sunTimerWatchCopy(const sunTimerWatch* watch, sunTimerSign* signs, int rank);

#endif
