/* Runs the sampler of stacks for a few seconds. */
#include "sampling.h"

#include <signal.h>
#include <time.h>

#include "command.h"
#include "proc.h"
#include "stacks/sampler.h"

static const double sampled_seconds = 3; /* some 700 samples, which put a share within 4 points */
static const struct timespec look_time = {.tv_nsec = 50000000}; /* between looks for its end */

static int isThere(pid_t pid) { return statusNumber(pid, "Tgid", 10) != 0; }

/* Returns the seconds that it waited. */
static double waitForSamples(pid_t pid, const sigset_t* ending) {
  const double begin = secondsNow();
  while (secondsNow() < begin + sampled_seconds && isThere(pid)) {
    if (sigtimedwait(ending, NULL, &look_time) > 0) break;
  }
  return secondsNow() - begin;
}

int sampleProcess(pid_t pid, sunTimerProfile** profile) {
  /* These end the sampling in order. Stopped by Ctrl-Z, this process might keep a thread held. */
  static const int numbers[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGTSTP};
  sigset_t ending, old_mask;
  sigemptyset(&ending);
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) sigaddset(&ending, numbers[i]);
  sigprocmask(SIG_BLOCK, &ending, &old_mask);
  Sampler* sampler = startSampler(pid);
  Sampled sampled = {0};
  if (sampler) {
    *profile = untimedProfile(waitForSamples(pid, &ending));
    sunTimerFactSetValue(*profile, &(*profile)->meta, "attached", pid);
    sampled = finishSampler(sampler, *profile);
  }
  sigprocmask(SIG_SETMASK, &old_mask, NULL);
  if (!sampler) return EXIT_USAGE;

  if (sampled.count) return EXIT_OK;
  complain(isThere(pid) ? "process %d was not seen to run: it is waiting or stopped"
                        : "process %d ended before a sample was taken",
           pid);
  return EXIT_FAILED;
}
