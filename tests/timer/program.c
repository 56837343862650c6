/* A user's program for test_process.py. Its arguments are the things to do, in order. */
#include <locale.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixture.h"

static int exits(Toy* toy) {
  if (toy->evaluations == 5) exit(EXIT_SUCCESS);
  return 0;
}

static void* solve(void* unused) {
  Toy toy = {.h = 0.5};
  SUNDIALS_TIMED_FUNCTION(SUNTimer_Register("a \"model\"\n"), toySolve(&toy, 3000));
  return unused;
}

/* The child ends after its parent has, and holds on to stdout until then. */
static void forkAndOutlive(int child_solves) {
  int ends[2];
  char byte = 0;
  REQUIRE(pipe(ends) == 0 && fflush(stdout) == 0);
  if (fork() != 0) return;
  REQUIRE(close(ends[1]) == 0 && read(ends[0], &byte, 1) == 0);
  if (child_solves) SUNDIALS_TIMED_FUNCTION(12, toySolve(&(Toy){.h = 1}, 7));
  exit(EXIT_SUCCESS);
}

/* Solves until the file has been written `count` times, then ends without any exit handler. */
static void solveUntilWritten(const char* path, int count) {
  Toy toy = {.h = 1};
  while (count > 0) {
    toySolve(&toy, 100);
    if (access(path, F_OK) == 0 && --count > 0) remove(path);
  }
  _exit(EXIT_SUCCESS);
}

static void perform(const char* action) {
  pthread_t thread;
  if (strcmp(action, "solve") == 0) solve(NULL);
  if (strcmp(action, "thread") == 0)
    REQUIRE(!pthread_create(&thread, NULL, solve, NULL) && !pthread_join(thread, NULL));
  if (strcmp(action, "exit") == 0) toySolve(&(Toy){.h = 1, .callback = exits}, 10);
  if (strcmp(action, "fork") == 0) forkAndOutlive(1);
  if (strcmp(action, "idle-fork") == 0) forkAndOutlive(0);
  if (strncmp(action, "sh ", 3) == 0) REQUIRE(system(action + 3) == 0); /* NOLINT(cert-env33-c) */
  if (strcmp(action, "write") == 0) REQUIRE(SUNTimer_Write("run.json") == 0);
  if (strcmp(action, "chdir") == 0) REQUIRE(chdir("..") == 0);
  if (strcmp(action, "locale") == 0) REQUIRE(setlocale(LC_ALL, ""));
  if (strcmp(action, "print-half") == 0) printf("%g\n", 0.5);
  if (strcmp(action, "timings") == 0) PrintTimings();
  if (strcmp(action, "nan") == 0) SUNTimer_SetValue("error", NAN);
  if (strcmp(action, "enable") == 0) SUNTimer_Enable(1);
  if (strcmp(action, "trace-off") == 0) SUNTimer_EnableTrace(0);
  if (strcmp(action, "trace-on") == 0) SUNTimer_EnableTrace(1);
  if (strcmp(action, "die-when-written") == 0) solveUntilWritten("run.json", 3);
  if (strcmp(action, "until-written") == 0) {
    while (access("run.json", F_OK) != 0) solve(NULL);
  }
}

int main(int argc, char** argv) {
  for (int i = 1; i < argc; i++) perform(argv[i]);
  return checkResult();
}
