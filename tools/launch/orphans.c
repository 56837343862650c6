/* Adopts, reaps and signals the orphans of a run. */
#include "orphans.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "folder.h"
#include "proc.h"

static Pids earlier;      /* children from before the run */
static Pids asked_to_end; /* in this run */

/* Where the kernel does not list a process's children, all processes are searched. */
static Pids listChildren(void) {
  if (access("/proc/thread-self/children", R_OK) == 0) return childrenOf(getpid());
  Pids children = {0};
  char** folders = listFolder("/proc");
  for (char** folder = folders; folder && *folder; folder++) {
    const pid_t pid = (pid_t)strtol(lastName(*folder), NULL, 10);
    if ((pid_t)statusNumber(pid, "PPid", 10) == getpid()) addPid(&children, pid);
  }
  freeList(folders);
  return children;
}

static void sendSignal(pid_t leader, pid_t pid, int number) {
  if (number == SIGTERM) {
    if (getpgid(pid) == leader || hasPid(&asked_to_end, pid)) return;
    addPid(&asked_to_end, pid);
  }
  kill(pid, number);
}

void adoptOrphans(void) {
  siginfo_t info;
  const int has_children = waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
  free(asked_to_end.items);
  asked_to_end = (Pids){0};
  free(earlier.items);
  earlier = has_children ? listChildren() : (Pids){0};
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void reapOrphans(pid_t leader) {
  siginfo_t info = {0};
  const int any_ended = waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid;
  if (any_ended) signalOrphans(leader, 0);
}

int signalOrphans(pid_t leader, int number) {
  Pids children = listChildren();
  int count = 0;
  for (int i = 0; i < children.count; i++) {
    const pid_t pid = children.items[i];
    if (pid == leader || hasPid(&earlier, pid)) continue;
    count++; /* also one that has just ended, since its children may be missing from the list */
    if (waitpid(pid, NULL, WNOHANG) == 0) sendSignal(leader, pid, number);
  }
  free(children.items);
  return count;
}
