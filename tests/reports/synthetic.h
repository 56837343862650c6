/* Builds profiles by hand, and gives their reports as strings. */
#ifndef SUNTIMER_SYNTHETIC_H
#define SUNTIMER_SYNTHETIC_H

#include "../timer/check.h"
#include "profile/profile.h"

/* Adds a location whose root lasts `seconds`. The wall time is that of the longest. */
void addLocation(sunTimerProfile* profile, int rank, int thread, double seconds);

/* Adds a node to the last location, and returns its index. */
int addNode(sunTimerProfile* profile, int parent, const char* name, long long calls,
            double seconds);

/* Adds an entry point of the last solver. */
int addEntry(sunTimerProfile* profile, int parent, double seconds);

/* Adds to a counter of the last solver. */
void addCount(sunTimerProfile* profile, const char* counter, double count);

/* Appends an interval of 100 steps to a timeline. */
void addInterval(sunTimerTimeline* timeline, double begin, double end, double seconds,
                 long long rejections);

/* Sixteen intervals of a millisecond over t = 0 to 100, and 48 more between 50 and 50.48. */
void addBurst(sunTimerTimeline* timeline, long long rejections_each);

/* The text report. It lasts until the next call. */
const char* reportOf(const sunTimerProfile* profile);

/* The same with each run of white space as one space, so that layout and wrapping do not matter. */
const char* wordsOf(const sunTimerProfile* profile);

/* The bytes in the longest line. */
int widthOf(const char* text);

#endif
