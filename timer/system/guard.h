/* Keeps the module's own work from showing in the user's program. */
#ifndef SUNTIMER_GUARD_H
#define SUNTIMER_GUARD_H

/* Runs `work` in the C locale with floating-point traps off, then restores the locale, the
 * floating-point flags and errno. Returns what `work` returns. */
int sunTimerGuarded(int (*work)(void* argument), void* argument);

#endif
