/* A profile as bytes, for its way from one process to another that runs the same library. */
#ifndef SUNTIMER_PACK_H
#define SUNTIMER_PACK_H

#include "profile.h"

/* Newly allocated bytes and their number, or NULL without memory or past INT_MAX bytes. */
char* sunTimerPack(const sunTimerProfile* profile, int* count);

/* Makes a new profile, and returns a status. SUNTIMER_ERR_FORMAT stands for bytes that are cut
 * short, or that come from another version of the library or another kind of machine. */
int sunTimerUnpack(const char* bytes, int count, sunTimerProfile** profile);

#endif
