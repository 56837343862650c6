/* The processes that are sampled, and their threads. */
#ifndef SUNTIMER_STACKS_PROCESSES_H
#define SUNTIMER_STACKS_PROCESSES_H

#include "proc.h"
#include "unwind.h"

typedef struct {
  pid_t id;
  double counted_seconds;        /* of its processor time, the part that needs no further sample */
  double counted_system_seconds; /* the same of its time in the kernel */
} Thread;

typedef struct {
  pid_t id;
  Thread* threads;
  int thread_count;
  Unwinder unwinder;
} Process;

typedef struct {
  Process* items;
  int count;
  int follows_own_children;
  Pids earlier; /* children that this process had before, as from a shell that it replaced */
} Processes;

typedef struct {
  int is_running; /* or waiting for a processor */
  unsigned long long memory_size, stack_start;
} ThreadState;

typedef struct {
  double seconds;
  unsigned long long time_slices; /* how often the thread was put on a processor */
} ProcessorUse;

/* Follows a process and its descendants from now on; for 0, the coming children of this one. */
void followProcesses(Processes* processes, pid_t pid);

/* Adds the new threads and processes, and drops those that have ended. */
void scanProcesses(Processes* processes);
void freeProcesses(Processes* processes);

/* As of the last time that the scheduler looked at the thread; all zero once it has ended. */
ProcessorUse readProcessorUse(const Thread* thread);

/* The part of that time in the kernel. The kernel estimates it, and gives it in steps of 10 ms. */
double systemSeconds(const Thread* thread);

/* Returns whether the thread is still there. */
int readThreadState(const Thread* thread, ThreadState* state);

#endif
