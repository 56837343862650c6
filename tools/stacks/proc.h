/* Reads the files of /proc. */
#ifndef SUNTIMER_STACKS_PROC_H
#define SUNTIMER_STACKS_PROC_H

#include <sys/types.h>

/* The text of a thread's file, newly allocated; empty if it cannot be read. */
char* readTaskFile(pid_t thread, const char* name);

/* The number after a key of a thread's file `status`, such as "PPid"; or 0. */
unsigned long long statusNumber(pid_t thread, const char* key, int base);

#endif
