/* Reads the files of /proc. */
#ifndef SUNTIMER_PROC_H
#define SUNTIMER_PROC_H

#include <sys/types.h>

/* The text of a thread's file, newly allocated; empty if it cannot be read. */
char* readTaskFile(pid_t thread, const char* name);

/* The number after a key of a thread's file `status`, such as "PPid"; or 0. */
unsigned long long statusNumber(pid_t thread, const char* key, int base);

/* Fields of a thread's file `stat`, as proc(5) numbers them. */
enum {
  STAT_STATE = 3,
  STAT_SYSTEM_TIME = 15,
  STAT_START_TIME = 22,
  STAT_MEMORY_SIZE = 23,
  STAT_STACK_START = 28
};

/* Where such a field starts in the text of that file; or NULL. */
const char* statField(const char* stat, int number);

/* Reads such a field that counts the clock's ticks, as seconds; NAN once the thread has ended. */
double statSeconds(pid_t thread, int number);

/* All zeros is empty. The owner frees `items`. */
typedef struct {
  pid_t* items;
  int count;
} Pids;

void addPid(Pids* pids, pid_t pid);
int hasPid(const Pids* pids, pid_t pid);

Pids childrenOf(pid_t thread);

#endif
