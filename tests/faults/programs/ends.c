/* ./ends WAY solves, prints the calls of the function, and ends in that way. */
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model.h"

extern char** environ; /* NOLINT(readability-redundant-declaration) */

static const char* way;

static int is(const char* name) { return strcmp(way, name) == 0; }

static void solveAndPrint(void) {
  rhs_calls = 0;
  solve(create(), 20);
  dprintf(STDOUT_FILENO, "{\"rhs_calls\": %ld}\n", rhs_calls);
}

static void execute(char* self) {
  char* argv[] = {self, "return", NULL};
  if (is("execv")) execv(self, argv);
  if (is("execve")) execve(self, argv, environ);
  if (is("execvp")) execvp(self, argv);
  if (is("execl")) execl(self, self, "return", (char*)NULL);
  if (is("execlp")) execlp(self, self, "return", (char*)NULL);
  if (is("execle")) execle(self, self, "return", (char*)NULL, environ);
  if (is("failed-exec")) {
    execvp("no such program", argv);
    solveAndPrint();
  }
  if (is("failed-exec-and-kill")) {
    execv("/", argv);
    raise(SIGKILL);
  }
}

/* The child shares our memory, and so our figures. */
static void startWithVfork(void) {
  if (vfork() == 0) _exit(0); /* NOLINT(clang-analyzer-security.insecureAPI.vfork) */
  wait(NULL);
  solveAndPrint();
}

static int ready[2];

static void waitToBeEnded(void) {
  if (write(ready[1], "", 1) == 1) pause();
}

/* Ends a worker that is idle, or inside the solver. Returns whether it died of that signal. */
static int endWorker(int number) {
  char byte;
  int status = 0;
  if (pipe(ready)) return 0;
  const pid_t worker = fork();
  if (worker == 0) {
    solveAndPrint();
    in_rhs = waitToBeEnded;
    if (is("busy-worker")) solve(create(), 1);
    waitToBeEnded();
    _exit(1);
  }
  if (read(ready[0], &byte, 1) == 1) kill(worker, number);
  return wait(&status) == worker && WIFSIGNALED(status) && WTERMSIG(status) == number;
}

static void quit(int number) { _exit(7); }

static void raiseAgain(int number) {
  signal(number, SIG_DFL);
  raise(number);
}

/* Returns whether the program finds each action as it left it. */
static int seesOwnActions(void) {
  struct sigaction found;
  sigaction(SIGTERM, NULL, &found);
  if (found.sa_handler != SIG_DFL || found.sa_flags & SA_SIGINFO) return 0;
  if (signal(SIGTERM, SIG_IGN) != SIG_DFL || raise(SIGTERM) != 0) return 0;
  return signal(SIGTERM, SIG_DFL) == SIG_IGN && signal(SIGTERM, quit) == SIG_DFL;
}

int main(int argc, char** argv) {
  way = argv[1];
  if (is("handler")) signal(SIGTERM, quit);
  if (is("raise-again")) signal(SIGTERM, raiseAgain);
  solveAndPrint();
  if (is("_exit") || is("_Exit")) printf("left in the buffer, and so never printed");
  if (is("_exit")) _exit(7);
  if (is("_Exit")) _Exit(7);
  if (is("quick_exit")) quick_exit(7);
  if (is("vfork")) startWithVfork();
  if (is("idle-worker") || is("busy-worker")) return !endWorker(SIGTERM);
  if (is("killed-worker")) return !endWorker(SIGKILL);
  if (is("actions") && !seesOwnActions()) return 1;
  if (is("handler") || is("raise-again") || is("actions") || is("term")) raise(SIGTERM);
  if (is("interrupt")) raise(SIGINT);
  execute(argv[0]);
  return 0;
}
