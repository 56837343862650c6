/* Adopts, reaps and signals the orphans of a run. */
#include "orphans.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"

typedef struct {
  pid_t* items;
  int count;
} Processes;

static Processes earlier;      /* children from before the run */
static Processes asked_to_end; /* in this run */

static void add(Processes* processes, pid_t pid) {
  processes->items = need(sunTimerGrow(processes->items, processes->count, sizeof pid));
  processes->items[processes->count++] = pid;
}

/* The first line of a file in a folder of /proc, newly allocated; or NULL. */
static char* readLine(const char* folder, const char* name) {
  char *path = formatted("%s/%s", folder, name), *line = NULL;
  size_t capacity = 0;
  FILE* file = fopen(path, "r");
  free(path);
  if (!file) return NULL;
  const int is_empty = getline(&line, &capacity, file) < 0;
  fclose(file);
  if (!is_empty) return line;
  free(line);
  return formatted("%s", "");
}

/* For kernels that do not list a process's children. A line is "PID (NAME) STATE PARENT ...". */
static void searchAllProcesses(Processes* children) {
  char** folders = listFolder("/proc");
  for (char** folder = folders; folder && *folder; folder++) {
    char* line = readLine(*folder, "stat");
    const char* state = line ? strrchr(line, ')') : NULL;
    if (state && strlen(state) > 4 && strtol(state + 4, NULL, 10) == getpid())
      add(children, (pid_t)strtol(line, NULL, 10));
    free(line);
  }
  freeList(folders);
}

static Processes listChildren(void) {
  Processes children = {0};
  char* line = readLine("/proc/thread-self", "children");
  if (!line) searchAllProcesses(&children);
  long pid = 0;
  for (char* rest = line; rest && (pid = strtol(rest, &rest, 10)) > 0;) add(&children, (pid_t)pid);
  free(line);
  return children;
}

static int isAmong(const Processes* processes, pid_t pid) {
  for (int i = 0; i < processes->count; i++) {
    if (processes->items[i] == pid) return 1;
  }
  return 0;
}

static void sendSignal(pid_t leader, pid_t pid, int number) {
  if (number == SIGTERM) {
    if (getpgid(pid) == leader || isAmong(&asked_to_end, pid)) return;
    add(&asked_to_end, pid);
  }
  kill(pid, number);
}

void adoptOrphans(void) {
  siginfo_t info;
  const int has_children = waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
  free(asked_to_end.items);
  asked_to_end = (Processes){0};
  free(earlier.items);
  earlier = has_children ? listChildren() : (Processes){0};
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void reapOrphans(pid_t leader) {
  siginfo_t info = {0};
  const int any_ended = waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid;
  if (any_ended) signalOrphans(leader, 0);
}

int signalOrphans(pid_t leader, int number) {
  Processes children = listChildren();
  int count = 0;
  for (int i = 0; i < children.count; i++) {
    const pid_t pid = children.items[i];
    if (pid == leader || isAmong(&earlier, pid)) continue;
    count++; /* also one that has just ended, since its children may be missing from the list */
    if (waitpid(pid, NULL, WNOHANG) == 0) sendSignal(leader, pid, number);
  }
  free(children.items);
  return count;
}
