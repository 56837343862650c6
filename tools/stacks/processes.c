/* Finds threads and descendants in /proc. */
#include "processes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"

ProcessorUse readProcessorUse(const Thread* thread) {
  char* text = readTaskFile(thread->id, "schedstat");
  const char* last_field = strrchr(text, ' ');
  const ProcessorUse use = {.seconds = 1e-9 * (double)strtoull(text, NULL, 10),
                            .time_slices = last_field ? strtoull(last_field, NULL, 10) : 0};
  free(text);
  return use;
}

double systemSeconds(const Thread* thread) {
  const double seconds = statSeconds(thread->id, STAT_SYSTEM_TIME);
  return isnan(seconds) ? 0 : seconds;
}

int readThreadState(const Thread* thread, ThreadState* state) {
  char* text = readTaskFile(thread->id, "stat");
  const int is_there = statField(text, STAT_STACK_START) != NULL;
  if (is_there) {
    state->is_running = *statField(text, STAT_STATE) == 'R';
    state->memory_size = strtoull(statField(text, STAT_MEMORY_SIZE), NULL, 10);
    state->stack_start = strtoull(statField(text, STAT_STACK_START), NULL, 10);
  }
  free(text);
  return is_there;
}

static void addProcess(Processes* processes, pid_t pid) {
  if (pid == getpid() || hasPid(&processes->earlier, pid)) return;
  for (int i = 0; i < processes->count; i++) {
    if (processes->items[i].id == pid) return;
  }
  processes->items = need(sunTimerGrow(processes->items, processes->count, sizeof(Process)));
  processes->items[processes->count++].id = pid;
}

static void addChildren(Processes* processes, pid_t thread) {
  const Pids children = childrenOf(thread);
  for (int i = 0; i < children.count; i++) addProcess(processes, children.items[i]);
  free(children.items);
}

static Thread knownThread(const Process* process, pid_t id) {
  for (int i = 0; i < process->thread_count; i++) {
    if (process->threads[i].id == id) return process->threads[i];
  }
  return (Thread){.id = id};
}

static void scanThreads(Process* process) {
  char** paths = listFolder(PATH("/proc/%d/task", process->id));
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
}

void scanProcesses(Processes* processes) {
  if (processes->follows_own_children) addChildren(processes, getpid());
  for (int p = 0; p < processes->count; p++) {
    scanThreads(&processes->items[p]);
    for (int t = 0; t < processes->items[p].thread_count; t++)
      addChildren(processes, processes->items[p].threads[t].id);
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

static void skipPastTime(Thread* thread) {
  thread->counted_seconds = readProcessorUse(thread).seconds;
  thread->counted_system_seconds = systemSeconds(thread);
}

void followProcesses(Processes* processes, pid_t pid) {
  *processes = (Processes){.follows_own_children = !pid};
  if (!pid) {
    processes->earlier = childrenOf(getpid());
    return;
  }
  addProcess(processes, pid);
  scanProcesses(processes);
  for (int p = 0; p < processes->count; p++) {
    Thread* threads = processes->items[p].threads;
    for (int t = 0; t < processes->items[p].thread_count; t++) skipPastTime(&threads[t]);
  }
}

void freeProcesses(Processes* processes) {
  for (int p = 0; p < processes->count; p++) {
    free(processes->items[p].threads);
    freeUnwinder(&processes->items[p].unwinder);
  }
  free(processes->items);
  free(processes->earlier.items);
}
