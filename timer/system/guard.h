/* Keeps the module's own work from showing in the user's program. */
#ifndef SUNTIMER_SYSTEM_GUARD_H
#define SUNTIMER_SYSTEM_GUARD_H

/* Runs `work` in the C locale with floating-point traps off, then restores the locale, the
 * floating-point flags and errno. Its writes raise no signal, and the thread is not cancelled in
 * it. Returns what `work` returns. */
int sunTimerGuardedInPlace(int (*work)(void* argument), void* argument);

/* The same on a stack of our own, since the caller's may be small. */
int sunTimerGuarded(int (*work)(void* argument), void* argument);

/* The same with scratch memory for a heap (scratch.h), which makes it fit for a signal handler.
 * The caller holds the output lock. */
int sunTimerGuardedOnScratch(int (*work)(void* argument), void* argument);

#endif
