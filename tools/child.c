/* Starts a program, waits for it within a time limit, and collects its run files. */
#include "child.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"
#include "profile/merge.h"
#include "write/write.h"

extern char** environ; /* NOLINT(readability-redundant-declaration): macOS lacks it */

/* Between the request to end and SIGKILL. mpirun needs it to end its ranks. */
static const double grace_seconds = 3;

static volatile sig_atomic_t interruption, to_pass_on;

static void onSignal(int number) {
  if (number != SIGCHLD) interruption = to_pass_on = number;
}

/* Catches the signals that end a wait, and blocks them. One that nohup ignores stays ignored. */
static void catchSignals(sigset_t* old_mask) {
  static const int numbers[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
  struct sigaction action = {.sa_handler = onSignal}, old_action;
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

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Returns 0 or an errno. `logs` are the descriptors for stdout and stderr, or -1. */
static int start(char* const* argv, const int logs[2], const sigset_t* mask, pid_t* pid) {
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  posix_spawn_file_actions_init(&actions);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, mask);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | (logs[0] < 0 ? 0 : POSIX_SPAWN_SETPGROUP));
  if (logs[0] >= 0) {
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, logs[0], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, logs[1], STDERR_FILENO);
  }
  int error = posix_spawnp(pid, argv[0], &actions, &attributes, argv, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

/* Leaves the child a zombie, so that no other process group can take its number. */
static int hasEnded(pid_t pid) {
  siginfo_t info = {0};
  return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == pid;
}

/* Waits for the child's end, a signal to pass on, or the deadline. True for the first. */
static int waitUntil(pid_t pid, double deadline, const sigset_t* mask) {
  while (!hasEnded(pid)) {
    double left = fmin(deadline - now(), 3600);
    if (left <= 0 || to_pass_on) return 0;
    struct timespec pause = {(time_t)left, (long)(1e9 * (left - floor(left)))};
    pselect(0, NULL, NULL, NULL, &pause, mask);
  }
  return 1;
}

static void supervise(const Launch* launch, pid_t pid, const sigset_t* mask, Outcome* outcome) {
  double deadline = launch->timeout > 0 ? now() + launch->timeout : INFINITY;
  while (!waitUntil(pid, deadline, mask)) {
    int number = to_pass_on;
    to_pass_on = 0;
    if (launch->log) {
      outcome->timed_out = !number;
      kill(-pid, SIGTERM);
      waitUntil(pid, now() + grace_seconds, mask);
      kill(-pid, SIGKILL);
      break;
    }
    /* A terminal sends the other two to the whole group, which the child is in. */
    if (number == SIGTERM || number == SIGHUP) kill(pid, number);
  }
  int status = 0;
  waitpid(pid, &status, 0);
  outcome->exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  outcome->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

/* Gives every process a file of its own in the folder. */
static void directOutput(const char* folder, const char* also) {
  char* targets = NULL;
  for (const char* c = folder; *c; c++) append(&targets, "%s%c", strchr("%,", *c) ? "%" : "", *c);
  append(&targets, "/%%r.%%h.%%p.json");
  if (also && *also) append(&targets, ",%s", also);
  setenv("SUNTIMER_OUTPUT", targets, 1);
  free(targets);
}

static void collect(const char* folder, Outcome* outcome) {
  char** paths = listFolder(folder);
  for (char** path = paths; path && *path; path++) {
    if (!sunTimerHasExtension(*path, ".json")) continue;
    sunTimerProfile* part = readRun(*path);
    outcome->unreadable += !part;
    if (!part) continue;
    outcome->parts = need(sunTimerGrow(outcome->parts, outcome->part_count, sizeof(void*)));
    outcome->parts[outcome->part_count++] = part;
  }
  freeList(paths);
  if (outcome->part_count == 1) outcome->profile = outcome->parts[0];
  if (outcome->part_count < 2) return;
  sunTimerProfile* joined =
      need(sunTimerMerge((const sunTimerProfile* const*)outcome->parts, outcome->part_count));
  /* Processes of one rank add up as if they ran one after the other; forked ones did not. */
  joined->wall_seconds = fmin(joined->wall_seconds, outcome->seconds);
  outcome->profile = joined;
}

static int removeEntry(const char* path, const struct stat* status, int type, struct FTW* place) {
  (void)status, (void)type, (void)place;
  return remove(path);
}

/* Returns the exit status. */
static int openLog(const char* folder, const char* name, int* descriptor) {
  char* path = formatted("%s/%s", folder, name);
  *descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  int status = checkWritten(path, *descriptor < 0 ? SUNTIMER_ERR_WRITE : SUNTIMER_SUCCESS);
  free(path);
  return status;
}

static void runIn(const char* folder, const Launch* launch, const int logs[2], Outcome* outcome) {
  directOutput(folder, launch->also);

  sigset_t mask;
  pid_t pid = 0;
  catchSignals(&mask);
  double begin = now();
  outcome->start_error = start(launch->argv, logs, &mask, &pid);
  if (!outcome->start_error) supervise(launch, pid, &mask, outcome);
  outcome->seconds = now() - begin;
  sigprocmask(SIG_SETMASK, &mask, NULL);
  outcome->interruption = interruption;
  collect(folder, outcome);
}

int runChild(const Launch* launch, Outcome* outcome) {
  *outcome = (Outcome){0};
  char* scratch = realpath(launch->scratch, NULL); /* the program may change its folder */
  char* folder = scratch ? formatted("%s/.suntimer-XXXXXX", scratch) : NULL;
  int status = EXIT_OK, logs[2] = {-1, -1};
  if (folder && mkdtemp(folder)) {
    if (launch->log) status = openLog(launch->log, STDOUT_LOG, &logs[0]);
    if (launch->log && !status) status = openLog(launch->log, STDERR_LOG, &logs[1]);
    if (!status) runIn(folder, launch, logs, outcome);
    nftw(folder, removeEntry, 4, FTW_DEPTH | FTW_PHYS);
  } else {
    status = checkWritten(launch->scratch, SUNTIMER_ERR_WRITE);
  }
  for (int i = 0; i < 2; i++) {
    if (logs[i] >= 0) close(logs[i]);
  }
  free(folder);
  free(scratch);
  return status;
}

void freeOutcome(Outcome* outcome) {
  if (outcome->part_count != 1) sunTimerProfileFree(outcome->profile);
  for (int i = 0; i < outcome->part_count; i++) sunTimerProfileFree(outcome->parts[i]);
  free(outcome->parts);
}

char* cannotStart(const char* program, int error) {
  char* text = formatted("cannot start %s: %s", program, strerror(error));
  if (error != ENOENT) return text;
  if (!strchr(program, '/') && access(program, X_OK) == 0 && !isFolder(program)) {
    append(&text, "; for the one in this folder, write ./%s", program);
  } else if (program[strcspn(program, "=/ ")] == '=') {
    append(&text, "; no shell is involved, so set a variable with 'env %s'", program);
  } else if (strchr(program, ' ')) {
    append(&text,
           "; no shell is involved, so give the program and its arguments as separate words");
  }
  return text;
}

int endBySignal(int number) {
  if (number != SIGQUIT && signal(number, SIG_DFL) != SIG_ERR) raise(number);
  return 128 + number;
}
