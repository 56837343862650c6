/* Stops a thread of another process for a moment, and lets it go on as if nothing had happened.
 *
 * A thread is traced only while it is held. So between two samples, signals and job control work
 * without us; and if this process dies, the kernel lets the thread go. The calling thread must have
 * no children, and holds one thread at a time. */
#ifndef SUNTIMER_STACKS_HOLD_H
#define SUNTIMER_STACKS_HOLD_H

#include <stdatomic.h>
#include <sys/types.h>

#ifdef __x86_64__
#define CAN_HOLD_THREADS 1
#else
#define CAN_HOLD_THREADS 0
#endif

typedef enum {
  HOLD_STOPPED,
  HOLD_GONE,        /* it is free again, or has ended */
  HOLD_CHILD_ENDED, /* it was a child of this process. No thread can be held until it is reaped. */
  HOLD_FORBIDDEN
} HoldResult;

typedef struct {
  pid_t thread;
  int stop; /* the signal of the present stop, with ptrace's event above its lowest byte */
} Hold;

/* After HOLD_STOPPED, the thread must be released. */
HoldResult holdThread(pid_t thread, Hold* hold);

/* Whether the held thread was in a system call, or had just finished one. */
int isAtSystemCall(const Hold* hold);

/* If the stop has cut a read or a write short, this waits for the rest, or until `is_ending`. */
HoldResult releaseThread(Hold* hold, const atomic_int* is_ending);

#endif
