/* Whether a choice fits into the memory that the process can still get. */
#ifndef SUNTIMER_CHOICE_ROOM_H
#define SUNTIMER_CHOICE_ROOM_H

#include <stddef.h>

/* Holds the size against the process's limits, and on Linux against its control group's and what
 * the machine has free: there an allocation succeeds, and its use ends the process. */
int sunTimerMemoryHolds(double bytes);

/* Writes the cause of a refusal into `text`, and returns that. */
const char* sunTimerMemoryLack(double bytes, char* text, size_t size);

#endif
