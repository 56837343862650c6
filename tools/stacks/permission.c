/* Tries ptrace, and looks for the setting that forbids it. */
#include "permission.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"
#include "hold.h"
#include "proc.h"

#define SCOPE "the setting kernel.yama.ptrace_scope"

enum { SCOPE_DESCENDANTS = 1, SCOPE_ROOT = 2, SCOPE_NOBODY = 3 };

static int yamaScope(void) {
  FILE* file = fopen("/proc/sys/kernel/yama/ptrace_scope", "re");
  if (!file) return 0;
  const int digit = getc(file);
  fclose(file);
  return digit - '0';
}

static int isDescendant(pid_t pid) {
  while (pid > 0 && pid != getpid()) pid = (pid_t)statusNumber(pid, "PPid", 10);
  return pid > 0;
}

/* The files of a process that must not be inspected belong to root. */
static int isProtected(pid_t thread) {
  struct stat file;
  return stat(PATH("/proc/%d/status", thread), &file) == 0 && file.st_uid != geteuid();
}

char* whyForbidden(pid_t thread) {
  const int pid = (int)statusNumber(thread, "Tgid", 10), scope = yamaScope();
  const int tracer = (int)statusNumber(thread, "TracerPid", 10), is_root = geteuid() == 0;
  if (!statusNumber(thread, "VmSize", 10)) return NULL;
  const pid_t tracing_process = tracer ? (pid_t)statusNumber(tracer, "Tgid", 10) : 0;
  if (tracer && (!tracing_process || tracing_process == getpid())) return NULL; /* tryTracing's */
  if (tracer)
    return formatted("process %d is already traced by %d, such as a debugger", pid, tracer);
  if (scope == SCOPE_NOBODY)
    return formatted(SCOPE " is 3, which forbids all tracing until the next boot");
  if (!is_root && isProtected(thread)) {
    return formatted("process %d belongs to another user, or has forbidden tracing by setuid or "
                     "PR_SET_DUMPABLE; only root may trace it",
                     pid);
  }
  if (!is_root && scope == SCOPE_ROOT) {
    return formatted(SCOPE " is 2, so only root may trace; allow it with 'sudo sysctl "
                           "kernel.yama.ptrace_scope=0'");
  }
  if (!is_root && scope == SCOPE_DESCENDANTS && !isDescendant(pid)) {
    return formatted(SCOPE " is 1, so a process may trace only those that it started; use "
                           "'suntimer run --stacks', or 'sudo sysctl kernel.yama.ptrace_scope=0'");
  }
  if (statusNumber(getpid(), "Seccomp", 10)) {
    return formatted("ptrace is refused, and a seccomp filter is in force; start a container with "
                     "--cap-add=SYS_PTRACE");
  }
  return formatted("ptrace is refused; that takes the capability CAP_SYS_PTRACE, or a change in a "
                   "security module, such as SELinux's deny_ptrace");
}

/* The trace stops nothing, and ends with this thread. */
static void* tryTracing(void* data) {
  const pid_t pid = *(const pid_t*)data;
  return ptrace(PTRACE_SEIZE, pid, NULL, NULL) == 0 ? NULL : whyForbidden(pid);
}

static char* whyUntraceable(pid_t pid) {
  pthread_t thread;
  void* cause = NULL;
  const int error = pthread_create(&thread, NULL, tryTracing, &pid);
  if (error) return formatted("%s", strerror(error));
  pthread_join(thread, &cause);
  return cause;
}

/* The child waits until the pipe is closed. */
static char* whyChildUntraceable(void) {
  int ends[2];
  if (pipe(ends) != 0) return formatted("%s", strerror(errno));
  const pid_t child = fork();
  if (child == 0) {
    char byte;
    close(ends[1]);
    _exit(read(ends[0], &byte, 1) != 0);
  }
  char* cause = child < 0 ? formatted("%s", strerror(errno)) : whyUntraceable(child);
  close(ends[0]);
  close(ends[1]);
  if (child > 0) waitpid(child, NULL, 0);
  return cause;
}

char* whyNoSampling(pid_t pid) {
  if (!CAN_HOLD_THREADS) return formatted("that needs Linux on x86-64");
  if (access("/proc/self/schedstat", R_OK) != 0)
    return formatted("that needs /proc/PID/schedstat, which a kernel has with CONFIG_SCHED_INFO");
  return pid ? whyUntraceable(pid) : whyChildUntraceable();
}
