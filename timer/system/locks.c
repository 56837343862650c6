/* The module's locks. */
#include "locks.h"

#include <stdint.h>

#include "atomic.h"
#include "signals.h"

enum { MOST_SECONDS = 5 };

#ifdef _WIN32
#include <windows.h>

static SRWLOCK mutexes[SUNTIMER_LOCK_COUNT]; /* zero is SRWLOCK_INIT */

static uintptr_t thisThread(void) { return GetCurrentThreadId(); }
static void release(sunTimerLockName name) { ReleaseSRWLockExclusive(&mutexes[name]); }

void sunTimerWordLock(int* word) {
  while (InterlockedExchange((LONG*)word, 1)) Sleep(1);
}

static int acquire(sunTimerLockName name, int may_give_up) {
  const ULONGLONG deadline = may_give_up ? GetTickCount64() + 1000 * MOST_SECONDS : 0;
  if (!may_give_up) AcquireSRWLockExclusive(&mutexes[name]);
  while (may_give_up && !TryAcquireSRWLockExclusive(&mutexes[name])) {
    if (GetTickCount64() > deadline) return 0;
    Sleep(1);
  }
  return 1;
}
#else
static pthread_mutex_t mutexes[SUNTIMER_LOCK_COUNT] = {PTHREAD_MUTEX_INITIALIZER,
                                                       PTHREAD_MUTEX_INITIALIZER};

/* A forked child's thread keeps this number, and with it the locks. */
static uintptr_t thisThread(void) { return (uintptr_t)pthread_self(); }
static void release(sunTimerLockName name) { pthread_mutex_unlock(&mutexes[name]); }

void sunTimerWordLock(int* word) {
  while (__atomic_exchange_n(word, 1, __ATOMIC_ACQUIRE)) {
    nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
  }
}

static int acquire(sunTimerLockName name, int may_give_up) {
#ifndef __APPLE__ /* which has no timed lock */
  if (may_give_up) {
    const struct timespec deadline = {.tv_sec = time(NULL) + MOST_SECONDS};
    return pthread_mutex_timedlock(&mutexes[name], &deadline) == 0;
  }
#endif
  (void)may_give_up;
  return pthread_mutex_lock(&mutexes[name]) == 0;
}
#endif

static struct {
  uintptr_t thread; /* shared; the other members belong to this thread */
  int depth;
  sunTimerSignals signals;
} holders[SUNTIMER_LOCK_COUNT];

static int take(sunTimerLockName name, int may_give_up) {
  if (SUNTIMER_PEEK(holders[name].thread) != thisThread()) {
    sunTimerSignals signals;
    sunTimerDeferInterruptions(&signals);
    if (!acquire(name, may_give_up)) {
      sunTimerRestoreSignals(&signals);
      return 0;
    }
    holders[name].signals = signals;
    SUNTIMER_POKE(holders[name].thread, thisThread());
  }
  holders[name].depth++;
  return 1;
}

void sunTimerLock(sunTimerLockName lock) { take(lock, 0); }

void sunTimerUnlock(sunTimerLockName lock) {
  holders[lock].depth--;
  if (holders[lock].depth > 0) return;
  const sunTimerSignals signals = holders[lock].signals;
  SUNTIMER_POKE(holders[lock].thread, 0);
  release(lock);
  sunTimerRestoreSignals(&signals);
}

int sunTimerTryLockAll(void) {
  if (!take(SUNTIMER_LOCK_OUTPUT, 1)) return 0;
  if (take(SUNTIMER_LOCK_STATE, 1)) return 1;
  sunTimerUnlock(SUNTIMER_LOCK_OUTPUT);
  return 0;
}

void sunTimerUnlockAll(void) {
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  sunTimerUnlock(SUNTIMER_LOCK_OUTPUT);
}

void sunTimerWordUnlock(int* word) { SUNTIMER_STORE(*word, 0); }
