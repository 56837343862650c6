/* What a process's map of its memory tells. Only Linux has one. */
#ifndef SUNTIMER_MAPPINGS_H
#define SUNTIMER_MAPPINGS_H

#include <stddef.h>

/* Memory that is the same for all who ask by this name in the process, and zeroed at first; or
 * NULL. It outlasts the library that asked first, is copied by a fork, and ends with an exec. */
void* sunTimerNamedMemory(const char* name, size_t size);

/* Whether the parent, or a parent of that, has asked for memory by this name. */
int sunTimerAncestorHasMemory(const char* name);

/* False if the process is known to hold no MPI library. */
int sunTimerMayHoldMpi(void);

#endif
