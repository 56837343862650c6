/* Reads thousands of run files. */
#ifndef SUNTIMER_MANY_H
#define SUNTIMER_MANY_H

#include "profile/profile.h"

/* loadRun for each path, into arrays that start out zeroed. Files after a bad one may stay unread.
 */
void loadMany(char* const* paths, int count, sunTimerProfile** profiles, char** errors);

#endif
