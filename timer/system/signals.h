/* Keeps the program's signals and cancellations out of our work, and our signals out of the
 * program. All of it acts on the calling thread. It is inline because the statement tracer uses it
 * too. */
#ifndef SUNTIMER_SIGNALS_H
#define SUNTIMER_SIGNALS_H

#ifdef _WIN32
/* Windows has no cancellation, its handlers run on threads of their own, and writes raise nothing.
 */
typedef int sunTimerSignals;
static inline void sunTimerDeferInterruptions(sunTimerSignals* before) { *before = 0; }
static inline void sunTimerRestoreSignals(const sunTimerSignals* before) { (void)before; }
static inline void sunTimerHoldWriteSignals(sunTimerSignals* before) { *before = 0; }
static inline void sunTimerDropWriteSignals(const sunTimerSignals* before) { (void)before; }
#else
#include <pthread.h>
#include <signal.h>
#include <time.h>

/* A thread's state before we changed it. */
typedef struct {
  sigset_t blocked;
  int cancellation;
  int pipe_pending, size_pending;
} sunTimerSignals;

/* Until sunTimerRestoreSignals, no handler runs and the thread is not cancelled. The signals of a
 * fault are left alone: blocking one would end the process without the program's handler. */
static inline void sunTimerDeferInterruptions(sunTimerSignals* before) {
  static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
  sigset_t deferred;
  sigfillset(&deferred);
  for (unsigned i = 0; i < sizeof faults / sizeof *faults; i++) sigdelset(&deferred, faults[i]);
  pthread_sigmask(SIG_BLOCK, &deferred, &before->blocked);
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &before->cancellation);
}

static inline void sunTimerRestoreSignals(const sunTimerSignals* before) {
  int ours;
  pthread_setcancelstate(before->cancellation, &ours);
  pthread_sigmask(SIG_SETMASK, &before->blocked, NULL);
}

static inline int sunTimerSignalIsPending(int number) {
  sigset_t pending;
  return sigpending(&pending) == 0 && sigismember(&pending, number) == 1;
}

/* Until sunTimerDropWriteSignals, a write to a closed pipe or past the limit on a file's size only
 * fails, and is no point of cancellation. */
static inline void sunTimerHoldWriteSignals(sunTimerSignals* before) {
  sigset_t held;
  sigemptyset(&held);
  sigaddset(&held, SIGPIPE);
  sigaddset(&held, SIGXFSZ);
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &before->cancellation);
  pthread_sigmask(SIG_BLOCK, &held, &before->blocked);
  before->pipe_pending = sunTimerSignalIsPending(SIGPIPE);
  before->size_pending = sunTimerSignalIsPending(SIGXFSZ);
}

static inline void sunTimerDropSignal(int number) {
  sigset_t dropped;
  sigemptyset(&dropped);
  sigaddset(&dropped, number);
#ifdef __APPLE__
  if (sunTimerSignalIsPending(number)) sigwait(&dropped, &number);
#else
  sigtimedwait(&dropped, NULL, &(struct timespec){0});
#endif
}

/* A signal that was pending before is the program's own, and stays. */
static inline void sunTimerDropWriteSignals(const sunTimerSignals* before) {
  if (!before->pipe_pending) sunTimerDropSignal(SIGPIPE);
  if (!before->size_pending) sunTimerDropSignal(SIGXFSZ);
  sunTimerRestoreSignals(before);
}
#endif

#endif
