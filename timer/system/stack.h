/* A stack of our own, for work that needs more than a thread or a signal handler may have. */
#ifndef SUNTIMER_STACK_H
#define SUNTIMER_STACK_H

/* Calls `work` on a new stack under Linux on x86-64 and AArch64; elsewhere, or without memory, on
 * the caller's. */
void sunTimerOnOwnStack(void (*work)(void* argument), void* argument);

#endif
