/* Starts a program whose process has something to do first, which posix_spawn cannot. */
#ifndef SUNTIMER_LAUNCH_PRELUDE_H
#define SUNTIMER_LAUNCH_PRELUDE_H

#include <signal.h>
#include <sys/types.h>

#include "types.h"

/* The process gets a group of its own, the three standard streams and the signal mask. `begin` is
 * when the prelude ended, in seconds on the monotonic clock. Returns 0 or an errno. */
int startAfterPrelude(const Launch* launch, char* const* environment, const int* streams,
                      const sigset_t* mask, pid_t* pid, double* begin);

#endif
