/* The little that the module needs from the platform's threads. */
#include "threads.h"

#include "atomic.h"

static int watching;

#ifdef _WIN32
#include <windows.h>

static DWORD key;
static void (*at_thread_end)(void*);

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

static pthread_key_t key;
static void (*after_fork)(void);

void sunTimerOnce(void (*start)(void)) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start);
}

static void lockAll(void) {
  for (int i = 0; i < SUNTIMER_LOCK_COUNT; i++) sunTimerLock((sunTimerLockName)i);
}

/* No handler runs before the child has forgotten its parent's work. */
static void inChild(void) {
  after_fork();
  sunTimerUnlockAll();
}

void sunTimerThreadsStart(void (*thread_ends)(void*), void (*forked)(void)) {
  after_fork = forked;
  pthread_atfork(lockAll, sunTimerUnlockAll, inChild);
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
