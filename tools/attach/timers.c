/* Finds the run that a process belongs to, and reads its timers. */
#include "timers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "command.h"
#include "live/monitor.h"
#include "stacks/proc.h"
#include "texts.h"

/* From the environment that the process was started with; newly allocated, or NULL. */
static char* runFolderIn(pid_t pid) {
  static const char name[] = "SUNTIMER_RUN_DIR=";
  char *path = formatted("/proc/%d/environ", pid), *entry = NULL, *folder = NULL;
  size_t capacity = 0;
  FILE* file = fopen(path, "re");
  while (file && !folder && getdelim(&entry, &capacity, '\0', file) > 0) {
    if (startsWith(entry, name)) folder = formatted("%s", entry + strlen(name));
  }
  if (file) fclose(file);
  free(entry);
  free(path);
  return folder;
}

/* The command has the variable only in its child. */
static char* runFolderOf(pid_t pid) {
  char *folder = runFolderIn(pid), *children = readTaskFile(pid, "children");
  long child = 0;
  for (char* rest = children; !folder && (child = strtol(rest, &rest, 10)) > 0;)
    folder = runFolderIn((pid_t)child);
  free(children);
  return folder;
}

/* In `stat`, the start is the twentieth field after the name, in ticks since the boot. */
static double ageOf(pid_t pid) {
  enum { FIELDS_AFTER_NAME = 20 };
  char* line = readTaskFile(pid, "stat");
  const char* field = strrchr(line, ')');
  for (int i = 0; field && i < FIELDS_AFTER_NAME; i++) field = strchr(field + 1, ' ');
  const double start = field ? strtod(field, NULL) / (double)sysconf(_SC_CLK_TCK) : NAN;
  free(line);
  struct timespec now;
  clock_gettime(CLOCK_BOOTTIME, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec - start;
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
