/* Reads a run file back into a profile: the inverse of sunTimerWriteJson. */
#ifndef SUNTIMER_READ_H
#define SUNTIMER_READ_H

#include "profile/profile.h"

/* The profile in these bytes, with every promise of profile.h checked. Otherwise NULL, with a newly
 * allocated cause in *error. */
sunTimerProfile* parseRun(const char* bytes, size_t size, char** error);

/* The same for a file. It prints nothing, and several threads may call it at once. */
sunTimerProfile* loadRun(const char* path, char** error);

#endif
