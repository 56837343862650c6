/* Keeps the module's own work from showing in the user's program. */
#include "guard.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>

#include "program_state.h"
#include "scratch.h"
#include "signals.h"
#include "stack.h"

#ifdef __APPLE__
#include <xlocale.h>
#endif

#ifdef _WIN32
static int inPlainLocale(int (*work)(void*), void* argument) {
  char old[256];
  const int mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
  snprintf(old, sizeof old, "%s", setlocale(LC_NUMERIC, NULL));
  setlocale(LC_NUMERIC, "C");
  const int result = work(argument);
  setlocale(LC_NUMERIC, old);
  if (mode != -1) _configthreadlocale(mode);
  return result;
}
#else
static int inPlainLocale(int (*work)(void*), void* argument) {
  /* The C locale is built in, so this does not fail. If it did, uselocale(0) changes nothing. */
  const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  const locale_t old = uselocale(plain);
  const int result = work(argument);
  uselocale(old);
  if (plain) freelocale(plain);
  return result;
}
#endif

int sunTimerGuardedInPlace(int (*work)(void* argument), void* argument) {
  sunTimerProgramState kept;
  sunTimerSignals signals;
  sunTimerKeep(&kept);
  sunTimerHoldWriteSignals(&signals);
  const int result = inPlainLocale(work, argument);
  sunTimerDropWriteSignals(&signals);
  sunTimerRestore(&kept);
  return result;
}

typedef struct {
  int (*work)(void* argument);
  void* argument;
  int result;
} Task;

static void runGuarded(void* argument) {
  Task* task = argument;
  task->result = sunTimerGuardedInPlace(task->work, task->argument);
}

int sunTimerGuarded(int (*work)(void* argument), void* argument) {
  const int saved = errno;
  Task task = {.work = work, .argument = argument};
  sunTimerOnOwnStack(runGuarded, &task);
  errno = saved;
  return task.result;
}

int sunTimerGuardedOnScratch(int (*work)(void* argument), void* argument) {
  sunTimerScratchBegin();
  const int result = sunTimerGuarded(work, argument);
  sunTimerScratchEnd();
  return result;
}
