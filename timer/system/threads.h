/* The little that the module needs from the platform's threads. */
#ifndef SUNTIMER_THREADS_H
#define SUNTIMER_THREADS_H

#include "locks.h"

/* Runs `start` in the first call alone; other threads wait for it. */
void sunTimerOnce(void (*start)(void));

/* Sets what runs at the end of a watched thread, and in the child after a fork. */
void sunTimerThreadsStart(void (*thread_ends)(void* data), void (*forked)(void));

/* Watches the calling thread, and returns whether that worked. */
int sunTimerThreadWatch(void* data);

/* Stops all watching, before the module's code is unloaded. */
void sunTimerThreadsStop(void);

#endif
