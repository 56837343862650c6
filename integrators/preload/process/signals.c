/* Our handler stands only where the program has the default action, and only once something has
 * been timed. The program still sees the default when it asks, and still dies of the signal. */
#include "signals.h"

#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "process/process.h"
#include "stand_in.h"

static const int ending_signals[] = {SIGTERM, SIGINT, SIGHUP};
enum { SIGNAL_COUNT = sizeof ending_signals / sizeof *ending_signals };

static NextFunction next_sigaction = {.name = "sigaction"};
static NextFunction next_signal = {.name = "signal"};
static NextFunction next___sysv_signal = {.name = "__sysv_signal"}; /* `signal` in strict ISO C */

static struct sigaction defaults[SIGNAL_COUNT]; /* what our handler stands in place of */
static volatile sig_atomic_t catching;
static pid_t loaded_in; /* differs from our own id after a fork */

void prepareSignals(void) {
  nextFunction(&next_sigaction);
  nextFunction(&next_signal);
  nextFunction(&next___sysv_signal);
  loaded_in = getpid();
}

static int runsOurProgram(pid_t pid) {
  char path[32];
  struct stat ours, theirs;
  snprintf(path, sizeof path, "/proc/%d/exe", (int)pid);
  return stat("/proc/self/exe", &ours) == 0 && stat(path, &theirs) == 0 &&
         ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino;
}

/* A program that ends a worker of its own needs no more from it. Anyone else cuts the run short. */
static int isDismissal(int number, const siginfo_t* info) {
  if (number != SIGTERM || info->si_code != SI_USER || info->si_pid == getpid()) return 0;
  return info->si_pid == loaded_in || runsOurProgram(info->si_pid);
}

static void writeAndDie(int number, siginfo_t* info, void* context) {
  (void)context;
  /* It stays pending for now, which keeps a write from waiting on a full pipe. */
  raise(number);
  sunTimerProcessMeets(isDismissal(number, info) ? SUNTIMER_QUITS : SUNTIMER_IS_KILLED);

  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, number);
  NEXT(sigaction)(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
  pthread_sigmask(SIG_UNBLOCK, &only, NULL);
}

static int isOurs(sighandler_t handler) {
  const struct sigaction ours = {.sa_sigaction = writeAndDie};
  return handler == ours.sa_handler;
}

/* Its place among the ending signals, or -1. */
static int indexOf(int number) {
  int index = SIGNAL_COUNT - 1;
  while (index >= 0 && ending_signals[index] != number) index--;
  return index;
}

static void catchIfDefault(int number) {
  struct sigaction ours = {.sa_sigaction = writeAndDie, .sa_flags = SA_SIGINFO};
  struct sigaction old;
  /* The first process of a container does not die of a default action. */
  if (!catching || indexOf(number) < 0 || getpid() == 1) return;
  if (NEXT(sigaction)(number, NULL, &old) != 0 || old.sa_handler != SIG_DFL) return;
  defaults[indexOf(number)] = old;
  sigfillset(&ours.sa_mask);
  NEXT(sigaction)(number, &ours, &old);
  /* Another thread may have set a handler just now. */
  if (old.sa_handler != SIG_DFL) NEXT(sigaction)(number, &old, NULL);
}

void catchEndingSignals(void) {
  catching = 1;
  for (int i = 0; i < SIGNAL_COUNT; i++) catchIfDefault(ending_signals[i]);
}

STANDS_IN int sigaction(int number, const struct sigaction* action, struct sigaction* old) {
  const int failed = NEXT(sigaction)(number, action, old);
  if (failed || indexOf(number) < 0) return failed;
  if (old && isOurs(old->sa_handler)) *old = defaults[indexOf(number)];
  if (action) catchIfDefault(number);
  return 0;
}

static sighandler_t afterSignal(int number, sighandler_t old) {
  catchIfDefault(number);
  return isOurs(old) ? SIG_DFL : old;
}

STANDS_IN sighandler_t signal(int number, sighandler_t handler) {
  return afterSignal(number, NEXT(signal)(number, handler));
}

STANDS_IN sighandler_t __sysv_signal(int number, sighandler_t handler) {
  return afterSignal(number, NEXT(__sysv_signal)(number, handler));
}
