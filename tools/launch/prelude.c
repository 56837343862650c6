/* Forks, runs the prelude, and learns through a pipe whether and when the program started. */
#include "prelude.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command.h"

typedef struct {
  int error;
  double time;
} Report;

static void report(int descriptor, int error) {
  const Report made = {.error = error, .time = secondsNow()};
  if (write(descriptor, &made, sizeof made) < 0 || error) _exit(127);
}

static void becomeProgram(const Launch* launch, char* const* environment, const int* streams,
                          const sigset_t* mask, int reports) {
  setpgid(0, 0);
  for (int i = 0; i <= STDERR_FILENO; i++) {
    if (dup2(streams[i], i) < 0 || fcntl(i, F_SETFD, 0) < 0) report(reports, errno);
  }
  report(reports, launch->prelude.function(launch->prelude.context));
  sigprocmask(SIG_SETMASK, mask, NULL);
  execvpe(launch->argv[0], launch->argv, environment);
  report(reports, errno);
}

int startAfterPrelude(const Launch* launch, char* const* environment, const int* streams,
                      const sigset_t* mask, pid_t* pid, double* begin) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return errno;
  *pid = fork();
  if (*pid == 0) becomeProgram(launch, environment, streams, mask, ends[1]);
  int error = *pid < 0 ? errno : ECHILD;
  close(ends[1]);
  for (Report last; read(ends[0], &last, sizeof last) == sizeof last;) {
    error = last.error;
    *begin = last.time;
  }
  close(ends[0]);
  if (error && *pid > 0) waitpid(*pid, NULL, 0);
  return error;
}
