/* The little that the module needs from the platform's threads. */
#include "threads.h"

#include "atomic.h"

static int watching;

#ifdef _WIN32
#include <windows.h>

static SRWLOCK locks[SUNTIMER_LOCK_COUNT]; /* zero is SRWLOCK_INIT */
static DWORD key;
static void (*at_thread_end)(void*);

void sunTimerLock(sunTimerLockName lock) { AcquireSRWLockExclusive(&locks[lock]); }
void sunTimerUnlock(sunTimerLockName lock) { ReleaseSRWLockExclusive(&locks[lock]); }

void sunTimerOnce(void (*start)(void)) {
  static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
  BOOL pending = FALSE;
  if (InitOnceBeginInitialize(&once, 0, &pending, NULL) && pending) {
    start();
    InitOnceComplete(&once, 0, NULL);
  }
}

static void WINAPI threadEnds(void* data) {
  if (data && SUNTIMER_LOAD(watching)) at_thread_end(data);
}

void sunTimerThreadsStart(void (*thread_ends)(void*), void (*forked)(void)) {
  (void)forked;
  at_thread_end = thread_ends;
  key = FlsAlloc(threadEnds);
  SUNTIMER_STORE(watching, key != FLS_OUT_OF_INDEXES);
}

int sunTimerThreadWatch(void* data) { return SUNTIMER_LOAD(watching) && FlsSetValue(key, data); }

void sunTimerThreadsStop(void) {
  if (!SUNTIMER_LOAD(watching)) return;
  SUNTIMER_STORE(watching, 0);
  FlsFree(key);
}
#else
#include <pthread.h>

static pthread_mutex_t locks[SUNTIMER_LOCK_COUNT] = {PTHREAD_MUTEX_INITIALIZER,
                                                     PTHREAD_MUTEX_INITIALIZER};
static pthread_key_t key;
static void (*after_fork)(void);

void sunTimerLock(sunTimerLockName lock) { pthread_mutex_lock(&locks[lock]); }
void sunTimerUnlock(sunTimerLockName lock) { pthread_mutex_unlock(&locks[lock]); }

void sunTimerOnce(void (*start)(void)) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start);
}

static void lockAll(void) {
  for (int i = 0; i < SUNTIMER_LOCK_COUNT; i++) pthread_mutex_lock(&locks[i]);
}

static void unlockAll(void) {
  for (int i = 0; i < SUNTIMER_LOCK_COUNT; i++) pthread_mutex_unlock(&locks[i]);
}

static void inChild(void) {
  unlockAll();
  after_fork();
}

void sunTimerThreadsStart(void (*thread_ends)(void*), void (*forked)(void)) {
  after_fork = forked;
  pthread_atfork(lockAll, unlockAll, inChild);
  SUNTIMER_STORE(watching, pthread_key_create(&key, thread_ends) == 0);
}

int sunTimerThreadWatch(void* data) {
  return SUNTIMER_LOAD(watching) && pthread_setspecific(key, data) == 0;
}

void sunTimerThreadsStop(void) {
  if (!SUNTIMER_LOAD(watching)) return;
  SUNTIMER_STORE(watching, 0);
  pthread_key_delete(key);
}
#endif
