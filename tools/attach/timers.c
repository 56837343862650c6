/* Finds the run that a process belongs to, and reads its timers. */
#include "timers.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "command.h"
#include "folder.h"
#include "live/monitor.h"
#include "proc.h"

/* From the environment that the process was started with; newly allocated, or NULL. */
static char* runFolderIn(pid_t pid) {
  static const char name[] = "SUNTIMER_RUN_DIR=";
  const Texts entries = readPieces(PATH("/proc/%d/environ", pid), '\0');
  char* folder = NULL;
  for (int i = 0; i < entries.count && !folder; i++) {
    if (startsWith(entries.items[i], name))
      folder = formatted("%s", entries.items[i] + strlen(name));
  }
  freeList(entries.items);
  return folder;
}

/* The command has the variable only in its child. */
static char* runFolderOf(pid_t pid) {
  char* folder = runFolderIn(pid);
  const Pids children = childrenOf(pid);
  for (int i = 0; i < children.count && !folder; i++) folder = runFolderIn(children.items[i]);
  free(children.items);
  return folder;
}

/* In `stat`, the start counts from the boot. */
static double ageOf(pid_t pid) {
  const double start = statSeconds(pid, STAT_START_TIME);
  return secondsOn(CLOCK_BOOTTIME) - start;
}

static RunState readOnce(const char* folder, pid_t only) {
  Monitor monitor = {.folder = folder, .only = only};
  const RunState state = readRunState(&monitor);
  freeMonitor(&monitor);
  return state;
}

static void tellIfStopped(pid_t pid) {
  char* status = readTaskFile(pid, "status");
  if (strstr(status, "\nState:\tT"))
    complain("process %d is stopped, and its open calls go on counting time", pid);
  free(status);
}

int readTimers(pid_t pid, sunTimerProfile** profile) {
  char* folder = runFolderOf(pid);
  if (!folder) return EXIT_OK;
  RunState state = readOnce(folder, pid);
  if (!state.profile && !state.error) {
    state = readOnce(folder, 0);
    /* A merge has added up the times of processes that may have run side by side. */
    const double age = ageOf(pid);
    if (state.profile && age > 0) state.profile->wall_seconds = age;
  }
  free(folder);
  *profile = state.profile;
  if (state.profile) tellIfStopped(pid);
  return state.error ? tellWhyUnread(&state) : EXIT_OK;
}
