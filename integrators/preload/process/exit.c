/* The ends of a process that skip its exit handlers: _exit, quick_exit and exec. The workers of
 * Python's multiprocessing leave by the first. All of this may run in a signal handler. */
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "process/process.h"
#include "roll_call.h"
#include "signals.h"
#include "stand_in.h"

static NextFunction next__exit = {.name = "_exit"};
static NextFunction next_execv = {.name = "execv"};
static NextFunction next_execve = {.name = "execve"};
static NextFunction next_execvp = {.name = "execvp"};
static NextFunction next_execvpe = {.name = "execvpe"};
static NextFunction next_fexecve = {.name = "fexecve"};

static void exits(int status, void* unused) {
  (void)status;
  (void)unused;
  sunTimerProcessMeets(SUNTIMER_EXITS);
}

static void quits(void) { sunTimerProcessMeets(SUNTIMER_QUITS); }

/* It comes before the timer module's own start, which must know that it is adopted. */
__attribute__((constructor(101))) static void watchEnds(void) {
  const int saved = errno;
  NextFunction* const functions[] = {&next__exit,  &next_execv,   &next_execve,
                                     &next_execvp, &next_execvpe, &next_fexecve};
  for (size_t i = 0; i < sizeof functions / sizeof(NextFunction*); i++) nextFunction(functions[i]);
  prepareSignals();
  sunTimerProcessAdopt(catchEndingSignals);
  /* Unlike one of atexit's, this handler runs after the destructors of all libraries. */
  on_exit(exits, NULL);
  at_quick_exit(quits);
  errno = saved;
}

STANDS_IN void _exit(int status) {
  quits();
  NEXT(_exit)(status);
  __builtin_unreachable();
}

STANDS_IN void _Exit(int status) { _exit(status); }

/* A search along PATH tries many files, and only one that exists can end this program. */
static void beforeExec(const char* file, char* const envp[]) {
  leaveRollUnlessKept(envp);
  if (!file || !strchr(file, '/') || access(file, F_OK) == 0) {
    sunTimerProcessMeets(SUNTIMER_EXECUTES);
  }
}

static int afterExec(int failure) {
  signRoll();
  sunTimerProcessMeets(SUNTIMER_CARRIES_ON);
  return failure;
}

STANDS_IN int execv(const char* path, char* const argv[]) {
  beforeExec(path, environ);
  return afterExec(NEXT(execv)(path, argv));
}

STANDS_IN int execve(const char* path, char* const argv[], char* const envp[]) {
  beforeExec(path, envp);
  return afterExec(NEXT(execve)(path, argv, envp));
}

STANDS_IN int execvp(const char* file, char* const argv[]) {
  beforeExec(file, environ);
  return afterExec(NEXT(execvp)(file, argv));
}

STANDS_IN int execvpe(const char* file, char* const argv[], char* const envp[]) {
  beforeExec(file, envp);
  return afterExec(NEXT(execvpe)(file, argv, envp));
}

STANDS_IN int fexecve(int fd, char* const argv[], char* const envp[]) {
  beforeExec(NULL, envp);
  return afterExec(NEXT(fexecve)(fd, argv, envp));
}

typedef enum { BY_PATH, BY_SEARCH, WITH_ENVIRONMENT } ListForm;

/* The forms that list their arguments, which the C library serves without passing through ours. */
static int execList(ListForm form, const char* file, const char* first, va_list rest) {
  size_t count = 0;
  va_list counted;
  va_copy(counted, rest);
  for (const char* word = first; word; word = va_arg(counted, const char*)) count++;
  va_end(counted);

  char* argv[count + 1];
  argv[0] = (char*)first;
  for (size_t i = 1; i <= count; i++) argv[i] = va_arg(rest, char*);
  if (form == WITH_ENVIRONMENT) return execve(file, argv, va_arg(rest, char* const*));
  return form == BY_SEARCH ? execvp(file, argv) : execv(file, argv);
}

#define LIST_FORM(name, form)                                                                      \
  STANDS_IN int name(const char* file, const char* first, ...) {                                   \
    va_list rest;                                                                                  \
    va_start(rest, first);                                                                         \
    const int failure = execList(form, file, first, rest);                                         \
    va_end(rest);                                                                                  \
    return failure;                                                                                \
  }

LIST_FORM(execl, BY_PATH)
LIST_FORM(execlp, BY_SEARCH)
LIST_FORM(execle, WITH_ENVIRONMENT)
