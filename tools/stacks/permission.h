/* Tells what keeps this process from tracing another. Each result is newly allocated. */
#ifndef SUNTIMER_STACKS_PERMISSION_H
#define SUNTIMER_STACKS_PERMISSION_H

#include <sys/types.h>

/* What stands in the way of sampling a process, or for 0 a child of this one; or NULL. */
char* whyNoSampling(pid_t pid);

/* Why ptrace has refused a thread; NULL if that has ended. */
char* whyForbidden(pid_t thread);

#endif
