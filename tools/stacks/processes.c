/* Finds threads and descendants in /proc. */
#include "processes.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"
#include "proc.h"

/* Fields of the file `stat`, as proc(5) numbers them. */
enum { STAT_STATE = 3, STAT_MEMORY_SIZE = 23, STAT_STACK_START = 28 };

double processorSeconds(const Thread* thread) {
  char* text = readTaskFile(thread->id, "schedstat");
  const double seconds = 1e-9 * (double)strtoull(text, NULL, 10);
  free(text);
  return seconds;
}

int readThreadState(const Thread* thread, ThreadState* state) {
  char* text = readTaskFile(thread->id, "stat");
  char* rest = strrchr(text, ')'); /* it ends the second field, a name that may hold spaces */
  int number = STAT_STATE - 1;
  *state = (ThreadState){0};
  for (const char* field; (field = strsep(&rest, " ")); number++) {
    if (number == STAT_STATE) state->is_running = *field == 'R';
    if (number == STAT_MEMORY_SIZE) state->memory_size = strtoull(field, NULL, 10);
    if (number == STAT_STACK_START) state->stack_start = strtoull(field, NULL, 10);
  }
  free(text);
  return number > STAT_STACK_START;
}

static void addProcess(Processes* processes, pid_t pid) {
  if (pid == getpid()) return;
  for (int i = 0; i < processes->count; i++) {
    if (processes->items[i].id == pid) return;
  }
  for (int i = 0; i < processes->earlier_count; i++) {
    if (processes->earlier[i] == pid) return;
  }
  processes->items = need(sunTimerGrow(processes->items, processes->count, sizeof(Process)));
  processes->items[processes->count++].id = pid;
}

static void addEarlier(Processes* processes, pid_t pid) {
  processes->earlier = need(sunTimerGrow(processes->earlier, processes->earlier_count, sizeof pid));
  processes->earlier[processes->earlier_count++] = pid;
}

static void addChildren(Processes* processes, pid_t thread, void (*add)(Processes*, pid_t)) {
  char* text = readTaskFile(thread, "children");
  long pid = 0;
  for (char* rest = text; (pid = strtol(rest, &rest, 10)) > 0;) add(processes, (pid_t)pid);
  free(text);
}

static Thread knownThread(const Process* process, pid_t id) {
  for (int i = 0; i < process->thread_count; i++) {
    if (process->threads[i].id == id) return process->threads[i];
  }
  return (Thread){.id = id};
}

static void scanThreads(Process* process) {
  char* folder = formatted("/proc/%d/task", process->id);
  char** paths = listFolder(folder);
  Thread* threads = NULL;
  int count = 0;
  for (; paths && paths[count]; count++) {
    threads = need(sunTimerGrow(threads, count, sizeof *threads));
    threads[count] = knownThread(process, (pid_t)strtol(lastName(paths[count]), NULL, 10));
  }
  free(process->threads);
  process->threads = threads;
  process->thread_count = count;
  freeList(paths);
  free(folder);
}

void scanProcesses(Processes* processes) {
  if (processes->follows_own_children) addChildren(processes, getpid(), addProcess);
  for (int p = 0; p < processes->count; p++) {
    scanThreads(&processes->items[p]);
    for (int t = 0; t < processes->items[p].thread_count; t++)
      addChildren(processes, processes->items[p].threads[t].id, addProcess);
  }
  int kept = 0;
  for (int p = 0; p < processes->count; p++) {
    if (processes->items[p].thread_count) {
      processes->items[kept++] = processes->items[p];
    } else {
      freeUnwinder(&processes->items[p].unwinder);
    }
  }
  processes->count = kept;
}

void followProcesses(Processes* processes, pid_t pid) {
  *processes = (Processes){.follows_own_children = !pid};
  if (!pid) {
    addChildren(processes, getpid(), addEarlier);
    return;
  }
  addProcess(processes, pid);
  scanProcesses(processes);
  for (int p = 0; p < processes->count; p++) {
    Thread* threads = processes->items[p].threads;
    for (int t = 0; t < processes->items[p].thread_count; t++)
      threads[t].counted_seconds = processorSeconds(&threads[t]);
  }
}

void freeProcesses(Processes* processes) {
  for (int p = 0; p < processes->count; p++) {
    free(processes->items[p].threads);
    freeUnwinder(&processes->items[p].unwinder);
  }
  free(processes->items);
  free(processes->earlier);
}
