/* The module's locks. */
#ifndef SUNTIMER_LOCKS_H
#define SUNTIMER_LOCKS_H

/* Whoever takes both takes them in this order. */
typedef enum {
  SUNTIMER_LOCK_OUTPUT, /* the files that the environment asks for */
  SUNTIMER_LOCK_STATE,  /* the list of recorders, their baselines, names and notes */
  SUNTIMER_LOCK_COUNT
} sunTimerLockName;

/* A thread that holds a lock runs no signal handler and is not cancelled, so that neither can leave
 * it locked. That costs two system calls. The holder may lock again. */
void sunTimerLock(sunTimerLockName lock);
void sunTimerUnlock(sunTimerLockName lock);

/* Takes all locks, or none if that takes more than a few seconds: the holder may be waiting for
 * something that the caller was interrupted in, such as malloc. Returns whether it has them. */
int sunTimerTryLockAll(void);
void sunTimerUnlockAll(void);

/* A lock in a zeroed word, which several copies of the module can share. Its holder must hold the
 * output lock too, which keeps signals and forks away. */
void sunTimerWordLock(int* word);
void sunTimerWordUnlock(int* word);

#endif
