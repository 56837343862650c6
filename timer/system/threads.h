/* The little that the module needs from the platform's threads. */
#ifndef SUNTIMER_THREADS_H
#define SUNTIMER_THREADS_H

#include <stdint.h>

/* A number that no other living thread has, from one instruction; where there is one. */
#if defined(__GNUC__) && defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__))
enum { SUNTIMER_HAS_THREAD_POINTER = 1 };
static inline uintptr_t sunTimerThreadPointer(void) {
  uintptr_t pointer = 0;
#ifdef __x86_64__
  __asm__("mov %%fs:0, %0" : "=r"(pointer));
#else
  __asm__("mrs %0, tpidr_el0" : "=r"(pointer));
#endif
  return pointer;
}
#else
enum { SUNTIMER_HAS_THREAD_POINTER = 0 };
static inline uintptr_t sunTimerThreadPointer(void) { return 0; }
#endif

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

/* Runs `start` in the first call alone; other threads wait for it. */
void sunTimerOnce(void (*start)(void));

/* Sets what runs at the end of a watched thread, and in the child after a fork. */
void sunTimerThreadsStart(void (*thread_ends)(void* data), void (*forked)(void));

/* Watches the calling thread, and returns whether that worked. */
int sunTimerThreadWatch(void* data);

/* Stops all watching, before the module's code is unloaded. */
void sunTimerThreadsStop(void);

#endif
