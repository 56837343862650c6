/* The plots of a solver's timeline. */
#ifndef SUNTIMER_HTML_TIMELINE_H
#define SUNTIMER_HTML_TIMELINE_H

#include <stdio.h>

#include "profile/timeline.h"

/* Prints nothing if the timeline is empty. */
void htmlTimeline(const sunTimerTimeline* timeline, FILE* stream);

#endif
