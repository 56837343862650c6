/* A program with the timer module and no SUNDIALS, for test_module.py. Its arguments are the things
 * to do, in order. */
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include <sundials/sundials_timer.h>

#include "../timer/check.h"
#include "process/process.h"
#include "system/threads.h"

enum { VISITS = 3000, STACK_BYTES = 1 << 20, PAINT = 0x5A };

static void visit(void) {
  for (int i = 0; i < VISITS; i++) SUNDIALS_TIMED_FUNCTION(11, (void)0);
}

/* More than one block of scratch memory holds, in an order that the report must sort. */
static void visitMany(void) {
  for (int i = 0; i < 2000; i++) {
    char name[16];
    snprintf(name, sizeof name, "timer %d", i * 7919 % 2000);
    SUNDIALS_TIMED_FUNCTION(SUNTimer_Register(name), (void)0);
  }
}

static void visitInPlugin(int unload) {
  void (*start)(int) = NULL;
  double (*stop)(int) = NULL;
  void* plugin = dlopen(getenv("TEST_PLUGIN"), RTLD_NOW | RTLD_LOCAL);
  REQUIRE(plugin);
  *(void**)&start = dlsym(plugin, "SUNTimer_Start");
  *(void**)&stop = dlsym(plugin, "SUNTimer_Stop");
  start(12);
  stop(12);
  if (unload) REQUIRE(dlclose(plugin) == 0);
}

static void forkAndWait(void) {
  int status = 0;
  if (fork() == 0) return;
  REQUIRE(wait(&status) > 0 && status == 0);
  exit(EXIT_SUCCESS);
}

/* As a daemon does. The file gets the number that our trace had. */
static void reuseDescriptors(void) {
  for (int descriptor = 3; descriptor < 64; descriptor++) close(descriptor);
  for (int i = 0; i < 8; i++) REQUIRE(open("own.txt", O_WRONLY | O_CREAT, 0666) >= 0);
}

static void emptyFolder(void) {
  DIR* folder = opendir(".");
  REQUIRE(folder);
  for (const struct dirent* entry; (entry = readdir(folder));) unlink(entry->d_name);
  closedir(folder);
}

static int locked[2];

static void* holdLock(void* unused) {
  sunTimerLock(SUNTIMER_LOCK_STATE);
  REQUIRE(write(locked[1], "", 1) == 1);
  sleep(600);
  return unused;
}

static void leaveLockHeld(void) {
  pthread_t thread;
  char byte = 0;
  REQUIRE(pipe(locked) == 0 && pthread_create(&thread, NULL, holdLock, NULL) == 0);
  REQUIRE(read(locked[0], &byte, 1) == 1);
}

/* Fills stdout, which nobody reads, and has SIGTERM wait. */
static void stallOutput(void) {
  sigset_t term;
  REQUIRE(fcntl(STDOUT_FILENO, F_SETFL, O_NONBLOCK) == 0);
  while (write(STDOUT_FILENO, "full", 4) > 0) continue;
  REQUIRE(fcntl(STDOUT_FILENO, F_SETFL, 0) == 0);
  sigemptyset(&term);
  sigaddset(&term, SIGTERM);
  REQUIRE(pthread_sigmask(SIG_BLOCK, &term, NULL) == 0 && raise(SIGTERM) == 0);
}

static void* writeEverything(void* top) {
  *(char**)top = __builtin_frame_address(0);
  while (access("run.json", F_OK) != 0) visit();
  SUNTimer_Write("asked.cubex");
  SUNTimer_Print(stderr);
  sunTimerProcessMeets(SUNTIMER_QUITS);
  return NULL;
}

/* Prints the bytes of its thread's stack that writing has touched. */
static void measureStack(void) {
  static char stack[STACK_BYTES] __attribute__((aligned(65536)));
  pthread_attr_t attributes;
  pthread_t thread;
  char* top = NULL;
  memset(stack, PAINT, sizeof stack);
  REQUIRE(!pthread_attr_init(&attributes) &&
          !pthread_attr_setstack(&attributes, stack, sizeof stack));
  REQUIRE(!pthread_create(&thread, &attributes, writeEverything, &top) &&
          !pthread_join(thread, NULL));
  const char* deepest = stack;
  while (*deepest == PAINT) deepest++;
  printf("%ld\n", (long)(top - deepest));
}

static void noteFirstVisit(void) { puts("first visit"); }

static void perform(const char* action) {
  if (strcmp(action, "visit") == 0) visit();
  if (strcmp(action, "many") == 0) visitMany();
  if (strcmp(action, "label") == 0) SUNTimer_SetLabel("case", "one");
  if (strcmp(action, "print") == 0) SUNTimer_Write("asked.txt");
  if (strcmp(action, "plugin") == 0) visitInPlugin(0);
  if (strcmp(action, "passing-plugin") == 0) visitInPlugin(1);
  if (strcmp(action, "chdir") == 0) REQUIRE(chdir("..") == 0);
  if (strcmp(action, "empty-folder") == 0) emptyFolder();
  if (strcmp(action, "fork") == 0) forkAndWait();
  if (strcmp(action, "reuse-descriptors") == 0) reuseDescriptors();
  if (strcmp(action, "hold-lock") == 0) leaveLockHeld();
  if (strcmp(action, "stall") == 0) stallOutput();
  if (strcmp(action, "stack") == 0) measureStack();
  if (strcmp(action, "adopt") == 0) sunTimerProcessAdopt(noteFirstVisit);
  if (strcmp(action, "quits") == 0) sunTimerProcessMeets(SUNTIMER_QUITS);
  if (strcmp(action, "killed") == 0) sunTimerProcessMeets(SUNTIMER_IS_KILLED);
  if (strcmp(action, "executes") == 0) sunTimerProcessMeets(SUNTIMER_EXECUTES);
  if (strcmp(action, "carries-on") == 0) sunTimerProcessMeets(SUNTIMER_CARRIES_ON);
}

int main(int argc, char** argv) {
  for (int i = 1; i < argc; i++) perform(argv[i]);
  return checkResult();
}
