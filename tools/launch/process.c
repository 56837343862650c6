/* Starts a program, waits for it within a time limit, and ends what it leaves behind. */
#include "process.h"

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"
#include "input.h"
#include "notes.h"
#include "orphans.h"
#include "prelude.h"
#include "write/write.h"

/* Between the request to end and SIGKILL. mpirun needs it to end its ranks. */
static const double grace_seconds = 3;

static const double look_seconds = 0.5; /* between two looks at the notes */

/* What a killed process leaves is its last reading. They take at most this share of a processor. */
static const double reading_seconds = 1, reading_share = 0.005;

static const double ending_seconds = 2; /* a signal's time to end the run; mpirun takes over 1 */

static volatile sig_atomic_t interruption, to_pass_on;

typedef struct {
  pid_t pid;
  int has_own_group; /* of processes */
  sigset_t mask;     /* of this process before the run, and so of the child */
  Input input;
  int output, errors; /* the logs, or -1 */
  Monitor* monitor;
  const Observer* observer;
  double begin, observer_due, reading_due;
} Child;

static void onSignal(int number) {
  if (number == SIGCHLD) return;
  interruption = number;
  to_pass_on = number;
}

/* Catches the signals that end a wait, and blocks them. One that nohup ignores stays ignored. */
static void catchSignals(sigset_t* old_mask) {
  static const int numbers[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
  struct sigaction action = {.sa_handler = onSignal, .sa_flags = SA_NOCLDSTOP}, old_action;
  sigset_t caught;
  sigemptyset(&caught);
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
    sigaction(numbers[i], NULL, &old_action);
    if (old_action.sa_handler == SIG_IGN && numbers[i] != SIGCHLD) continue;
    sigaction(numbers[i], &action, NULL);
    sigaddset(&caught, numbers[i]);
  }
  sigprocmask(SIG_BLOCK, &caught, old_mask);
}

/* Returns 0 or an errno. */
static int start(const Launch* launch, char* const* environment, Child* child) {
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  posix_spawn_file_actions_init(&actions);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &child->mask);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK |
                                            (child->has_own_group ? POSIX_SPAWN_SETPGROUP : 0));
  if (launch->log) {
    posix_spawn_file_actions_adddup2(&actions, child->input.reader, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, child->output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, child->errors, STDERR_FILENO);
  }
  const int error =
      posix_spawnp(&child->pid, launch->argv[0], &actions, &attributes, launch->argv, environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

/* Sleeps until a signal comes, the input has moved on, or the seconds have passed. */
static void waitForEvent(Child* child, double seconds) {
  const struct timespec pause = {.tv_sec = (time_t)seconds,
                                 .tv_nsec = (long)(1e9 * (seconds - floor(seconds)))};
  sigset_t mask = child->mask;
  sigdelset(&mask, SIGCHLD);
  fd_set readable, writable;
  FD_ZERO(&readable);
  FD_ZERO(&writable);
  const int count = watchInput(&child->input, &readable, &writable);
  if (pselect(count, &readable, &writable, NULL, &pause, &mask) > 0)
    feedInput(&child->input, &readable, &writable);
}

/* Leaves the child a zombie, so that no other process group can take its number. A child
 * that the sampler of stacks holds is reported too. */
static int hasEnded(pid_t pid) {
  siginfo_t info = {0};
  if (waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0) return 1;
  return info.si_pid == pid && info.si_code != CLD_TRAPPED;
}

typedef enum { ENDED, SIGNALLED, TIMED_OUT, REFUSED } Event;

static RunState stateOf(const Child* child) {
  RunState state = readRunState(child->monitor);
  state.seconds = secondsNow() - child->begin;
  if (state.profile) state.profile->wall_seconds = state.seconds;
  return state;
}

static void readIfDue(Child* child) {
  if (secondsNow() < child->reading_due) return;
  const double work_before = secondsOn(CLOCK_THREAD_CPUTIME_ID);
  readProcesses(child->monitor, reading_seconds);
  const double work = secondsOn(CLOCK_THREAD_CPUTIME_ID) - work_before;
  child->reading_due = secondsNow() + fmax(reading_seconds, work / reading_share);
}

/* Returns whether the observer ends the run. */
static int observe(Child* child) {
  const Observer* observer = child->observer;
  const double begin = secondsNow();
  if (begin < child->observer_due) return 0;
  const double work_before = secondsOn(CLOCK_THREAD_CPUTIME_ID);
  RunState state = stateOf(child);
  const int ends = observer->look(observer->context, &state);
  sunTimerProfileFree(state.profile);
  const double work = secondsOn(CLOCK_THREAD_CPUTIME_ID) - work_before;
  /* Looks that are overdue are left out, and slow ones take at most a tenth of the time. */
  child->observer_due =
      fmax(child->observer_due + observer->seconds, begin + fmax(observer->seconds / 2, 10 * work));
  return ends && child->has_own_group;
}

/* A process whose solver was refused may try again for ever, and others may wait for it, as a pool
 * does for its worker. They get one more look's time to end by themselves. */
static Event waitUntil(Child* child, double deadline) {
  double next_look = secondsNow() + look_seconds;
  int is_refused = 0;
  while (!hasEnded(child->pid)) {
    if (to_pass_on) return SIGNALLED;
    if (secondsNow() >= deadline || observe(child)) return TIMED_OUT;
    if (secondsNow() >= next_look) {
      if (is_refused) return REFUSED;
      is_refused = hasRefusal(child->monitor->folder);
      readIfDue(child);
      next_look = secondsNow() + look_seconds;
    }
    if (child->has_own_group) reapOrphans(child->pid);
    waitForEvent(child,
                 fmax(fmin(fmin(deadline, next_look), child->observer_due) - secondsNow(), 0));
  }
  return ENDED;
}

static void showOutliving(const Child* child) {
  const Observer* observer = child->observer;
  if (!observer->outlives_signal) return;
  RunState state = stateOf(child);
  observer->outlives_signal(observer->context, &state, child->pid);
  sunTimerProfileFree(state.profile);
}

/* A terminal sends SIGINT and SIGQUIT to the whole group, which this child shares with us. */
static Event waitAndPassOn(Child* child) {
  double deadline = INFINITY;
  for (;;) {
    const Event event = waitUntil(child, deadline);
    if (event == SIGNALLED) {
      if (to_pass_on == SIGTERM || to_pass_on == SIGHUP) kill(child->pid, to_pass_on);
      to_pass_on = 0;
      deadline = fmin(deadline, secondsNow() + ending_seconds);
    } else if (event == TIMED_OUT) {
      showOutliving(child);
      deadline = INFINITY;
    } else {
      return event;
    }
  }
}

/* Asks all processes of the run to end, and then kills those that stay. The death of one may leave
 * further orphans. */
static void endAll(Child* child, double grace) {
  const double deadline = secondsNow() + grace, pause = 0.01;
  kill(child->has_own_group ? -child->pid : child->pid, SIGTERM);
  while (secondsNow() < deadline && !to_pass_on) {
    const int has_ended = hasEnded(child->pid); /* first, so that its orphans are listed */
    if (!signalOrphans(child->pid, SIGTERM) && has_ended) break;
    waitForEvent(child, pause);
  }
  if (child->has_own_group) kill(-child->pid, SIGKILL);
  kill(child->pid, SIGKILL);
  while (!hasEnded(child->pid)) waitForEvent(child, pause);
  const double last = secondsNow() + grace_seconds; /* another user's process cannot be killed */
  while (secondsNow() < last && signalOrphans(child->pid, SIGKILL)) waitForEvent(child, pause);
}

static void supervise(const Launch* launch, Child* child, double begin, Outcome* outcome) {
  const double deadline = launch->timeout > 0 ? begin + launch->timeout : INFINITY;
  child->begin = begin;
  child->reading_due = launch->log ? INFINITY : begin + reading_seconds;
  child->observer_due = launch->observer.look ? begin + launch->observer.seconds : INFINITY;
  const Event event = child->has_own_group ? waitUntil(child, deadline) : waitAndPassOn(child);
  outcome->seconds = secondsNow() - begin;
  outcome->timed_out = event == TIMED_OUT;
  to_pass_on = 0;
  if (!child->has_own_group && event == REFUSED) adoptOrphans();
  if (child->has_own_group || event == REFUSED)
    endAll(child, launch->grace > 0 ? launch->grace : grace_seconds);
  int status = 0;
  waitpid(child->pid, &status, 0);
  outcome->exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  outcome->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

/* Returns the exit status. */
static int openLog(const char* folder, const char* name, int* descriptor) {
  const char* path = PATH("%s/%s", folder, name);
  *descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  return checkWritten(path, *descriptor < 0 ? SUNTIMER_ERR_WRITE : SUNTIMER_SUCCESS);
}

int runProcess(const Launch* launch, Monitor* monitor, char* const* environment, Outcome* outcome) {
  Child child = {.has_own_group = launch->log != NULL,
                 .monitor = monitor,
                 .observer = &launch->observer,
                 .input = {.reader = -1, .writer = -1},
                 .output = -1,
                 .errors = -1};
  int status = EXIT_OK;
  if (launch->log) {
    adoptOrphans();
    status = openInput(&child.input);
    if (!status) status = openLog(launch->log, STDOUT_LOG, &child.output);
    if (!status) status = openLog(launch->log, STDERR_LOG, &child.errors);
  }
  if (!status) {
    catchSignals(&child.mask);
    const int streams[] = {child.input.reader, child.output, child.errors};
    double begin = secondsNow();
    outcome->start_error =
        launch->prelude.function
            ? startAfterPrelude(launch, environment, streams, &child.mask, &child.pid, &begin)
            : start(launch, environment, &child);
    if (!outcome->start_error) supervise(launch, &child, begin, outcome);
    sigprocmask(SIG_SETMASK, &child.mask, NULL);
    outcome->interruption = interruption;
  }
  if (child.output >= 0) close(child.output);
  if (child.errors >= 0) close(child.errors);
  return closeInput(&child.input) ? EXIT_USAGE : status;
}
