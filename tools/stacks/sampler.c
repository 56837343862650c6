/* Takes turns over the running threads, at a rate that bounds the cost. */
#include "sampler.h"

#include <math.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "command.h"
#include "functions.h"
#include "hold.h"
#include "permission.h"
#include "processes.h"

static const double shortest_pause = 0.003, longest_pause = 0.2; /* mean seconds between rounds */
static const double core_share = 0.02;   /* that the sampler may use; the pause grows to keep it */
static const double scan_seconds = 0.03; /* between two looks for new threads and processes */

struct Sampler {
  pthread_t thread;
  sem_t ending; /* posted to cut a pause short */
  atomic_int is_ending;
  Processes processes;
  Objects objects;
  Samples samples;
  char* refusal; /* why a process could not be sampled; or NULL */
};

typedef enum { IN_USER_CODE, IN_SYSTEM_CALL, WAITING_AT_SYSTEM_CALL } Activity;

/* What a held thread was doing. One that waited for a processor needed a new time slice to stop. */
static Activity activityOf(const Thread* thread, const Hold* hold, ProcessorUse before_hold) {
  if (!isAtSystemCall(hold)) return IN_USER_CODE;
  const int has_waited = readProcessorUse(thread).time_slices != before_hold.time_slices;
  return has_waited ? WAITING_AT_SYSTEM_CALL : IN_SYSTEM_CALL;
}

/* Returns the time that a sample stands for: what its thread has used since the last one.
 *
 * The scheduler often switches threads at a system call, however short. So a thread that waits at
 * one may have spent its time anywhere, and such samples stand for no more than its time in the
 * kernel. The rest goes to its next sample. */
static double countSeconds(Thread* thread, Activity activity) {
  double seconds = readProcessorUse(thread).seconds - thread->counted_seconds;
  if (activity == WAITING_AT_SYSTEM_CALL)
    seconds = fmin(seconds, systemSeconds(thread) - thread->counted_system_seconds);
  if (seconds <= 0) return 0;
  thread->counted_seconds += seconds;
  if (activity != IN_USER_CODE) thread->counted_system_seconds += seconds;
  return seconds;
}

/* Returns whether to go on. */
static int sampleThread(Sampler* sampler, Process* process, Thread* thread) {
  ThreadState state;
  const ProcessorUse use = readProcessorUse(thread);
  if (use.seconds <= thread->counted_seconds) return 1;
  if (!readThreadState(thread, &state) || !state.is_running) return 1;
  prepareUnwinder(&process->unwinder, thread->id, state.stack_start, secondsNow());

  /* That may have taken long enough for the thread to fall asleep. */
  if (!readThreadState(thread, &state) || !state.is_running) return 1;
  Hold hold;
  const HoldResult result = holdThread(thread->id, &hold);
  if (result == HOLD_FORBIDDEN && !sampler->refusal) sampler->refusal = whyForbidden(thread->id);
  if (result != HOLD_STOPPED) return result != HOLD_CHILD_ENDED;
  const Activity activity = activityOf(thread, &hold, use);
  Stack stack;
  unwindStack(&process->unwinder, thread->id, state.memory_size, &stack);
  if (releaseThread(&hold, &sampler->is_ending) == HOLD_CHILD_ENDED) return 0;

  const double seconds = stack.count ? countSeconds(thread, activity) : 0;
  if (seconds <= 0) return 1;
  Address addresses[MAX_FRAMES];
  for (int i = 0; i < stack.count; i++)
    addresses[i] = addressOf(&process->unwinder, &sampler->objects, stack.counters[i]);
  addSample(&sampler->samples, addresses, stack.count, seconds);
  return 1;
}

static int sampleAll(Sampler* sampler) {
  for (int p = 0; p < sampler->processes.count; p++) {
    Process* process = &sampler->processes.items[p];
    for (int t = 0; t < process->thread_count; t++) {
      if (!sampleThread(sampler, process, &process->threads[t])) return 0;
    }
  }
  return 1;
}

/* Returns whether to go on. */
static int pauseFor(Sampler* sampler, double seconds) {
  const double end = secondsNow() + seconds;
  const struct timespec time = {.tv_sec = (time_t)end, .tv_nsec = (long)(1e9 * (end - floor(end)))};
  sem_clockwait(&sampler->ending, CLOCK_MONOTONIC, &time);
  return !sampler->is_ending;
}

/* The pauses are irregular, so that they cannot keep step with a loop of the program. */
static void* sampleUntilEnd(void* data) {
  Sampler* sampler = data;
  unsigned short seed[3] = {1, 2, 3};
  double pause = shortest_pause, next_scan = 0, used = 0;
  while (pauseFor(sampler, pause * (0.5 + erand48(seed)))) {
    const double now = secondsNow();
    if (now >= next_scan || !sampler->processes.count) {
      scanProcesses(&sampler->processes);
      next_scan = now + scan_seconds;
    }
    if (!sampleAll(sampler)) break;
    const double cost = secondsOn(CLOCK_THREAD_CPUTIME_ID) - used;
    used += cost;
    /* It follows the cost slowly, since a single dear round says little about the next. */
    pause += 0.1 * (fmax(shortest_pause, fmin(cost / core_share, longest_pause)) - pause);
  }
  return NULL;
}

/* The thread takes none of this process's signals. Returns 0 or an errno. */
static int startThread(Sampler* sampler) {
  sem_init(&sampler->ending, 0, 0);
  sigset_t all, old;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &old);
  const int error = pthread_create(&sampler->thread, NULL, sampleUntilEnd, sampler);
  pthread_sigmask(SIG_SETMASK, &old, NULL);
  return error;
}

static void freeSampler(Sampler* sampler) {
  freeProcesses(&sampler->processes);
  freeSamples(&sampler->samples);
  freeObjects(&sampler->objects);
  free(sampler->refusal);
  free(sampler);
}

Sampler* startSampler(pid_t pid) {
  char* obstacle = whyNoSampling(pid);
  if (obstacle) {
    complain("cannot sample stacks: %s", obstacle);
    free(obstacle);
    return NULL;
  }
  Sampler* sampler = need(calloc(1, sizeof *sampler));
  followProcesses(&sampler->processes, pid);
  const int error = startThread(sampler);
  if (!error) return sampler;
  complain("cannot sample stacks: %s", strerror(error));
  freeSampler(sampler);
  return NULL;
}

Sampled finishSampler(Sampler* sampler, sunTimerProfile* profile) {
  sampler->is_ending = 1;
  sem_post(&sampler->ending);
  pthread_join(sampler->thread, NULL);

  if (sampler->refusal) complain("stacks are missing: %s", sampler->refusal);
  Sampled sampled = {.count = sampler->samples.count};
  addFunctions(&sampler->samples, profile);
  for (int i = 0; i < profile->function_count; i++)
    sampled.has_solver_frames |= profile->functions[i].place != SUNTIMER_PLACE_OUTSIDE;
  freeSampler(sampler);
  return sampled;
}
