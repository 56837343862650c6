/* Memory that does not come from malloc.
 *
 * A process may end from a signal handler that has interrupted malloc, and its report must still be
 * written. So on Linux, module.cmake renames malloc, calloc, realloc, free and qsort in all sources
 * of the module to functions of scratch.c. These pass each call on to the C library, but for one
 * thread between sunTimerScratchBegin and sunTimerScratchEnd. Code that runs there must not use
 * other functions of the C library that allocate, such as strdup or fopen. */
#ifndef SUNTIMER_SCRATCH_H
#define SUNTIMER_SCRATCH_H

#include <stddef.h>

/* Zeroed memory straight from the system, or NULL. Giving back NULL does nothing. */
void* sunTimerPagesTake(size_t size);
void sunTimerPagesGiveBack(void* pages, size_t size);

/* One thread at a time. All that it allocated in between is gone at the end. */
void sunTimerScratchBegin(void);
void sunTimerScratchEnd(void);

/* Whether the calling thread is between the two. */
int sunTimerScratchIsOn(void);

#endif
