/* Finds the path that a program was not allowed to write, which its own messages may not name. A
 * seccomp filter shows this process each call that would change a file, and lets it go on. */
#ifndef SUNTIMER_VIEW_DENIALS_H
#define SUNTIMER_VIEW_DENIALS_H

#include "paths.h"

typedef struct Denials Denials;

/* Starts to listen for one run, and takes over the list. NULL if that cannot be done. */
Denials* listenForDenials(Paths writable);

/* For the run's new process. Where the kernel cannot do this, nothing is found. */
void reportDenials(const Denials* denials);

/* Frees it, and returns the last path that only the view forbade, newly allocated; or NULL. */
char* endDenials(Denials* denials);

#endif
