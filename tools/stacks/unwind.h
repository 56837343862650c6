/* Reads the stacks of one process, with libdw. */
#ifndef SUNTIMER_STACKS_UNWIND_H
#define SUNTIMER_STACKS_UNWIND_H

#include <sys/types.h>

#include "objects.h"

enum { MAX_FRAMES = 512 };

/* The innermost frame first. Each counter lies within the instruction that runs, or that calls. */
typedef struct {
  uint64_t counters[MAX_FRAMES];
  int count;
} Stack;

/* All zero before its first use. */
typedef struct {
  struct Dwfl* session;
  char* code_mappings; /* the lines of /proc/PID/maps for which the session was made */
  double checked;      /* when those were last compared */
  unsigned long long stack_start, memory_size; /* of the process, at such a comparison */
} Unwinder;

/* Does the slow part before a thread is stopped. A new `stack_start` tells of an exec. */
void prepareUnwinder(Unwinder* unwinder, pid_t thread, unsigned long long stack_start, double now);

/* The thread must be held. A new `memory_size` tells that a library may have been loaded. */
void unwindStack(Unwinder* unwinder, pid_t thread, unsigned long long memory_size, Stack* stack);

/* For a counter of the last stack. */
Address addressOf(const Unwinder* unwinder, Objects* objects, uint64_t counter);

void freeUnwinder(Unwinder* unwinder);

#endif
