/* Finds the files that an earlier MPI job has left among those of a later one. */
#ifndef SUNTIMER_MERGE_LEFTOVERS_H
#define SUNTIMER_MERGE_LEFTOVERS_H

#include "profile/profile.h"

/* Sets a flag for each file of a job that lacks a rank whose file, in the same folder, is a later
 * job's. That job has written over a part of it. */
void findLeftovers(char* const* paths, sunTimerProfile* const* profiles, int count, char* is_left);

#endif
