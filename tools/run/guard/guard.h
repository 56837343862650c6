/* What the command and its guard in the program agree on. */
#ifndef SUNTIMER_GUARD_H
#define SUNTIMER_GUARD_H

#define GUARD_FOLDER "libexec/suntimer" /* below the prefix */
#define GUARD_LIBRARY "libsundials_"    /* how the names that it watches begin */

/* Variables: the command's path, and the file that keeps its checks from repeating themselves. */
#define GUARD_COMMAND "SUNTIMER_GUARD_COMMAND"
#define GUARD_NOTES "SUNTIMER_GUARD_NOTES"

/* `COMMAND run GUARD_OPTION PROGRAM BINARY...` prints one of these two bytes. The binaries are
 * those in the process that are part of SUNDIALS or ask for it, in the order of their loading. */
#define GUARD_OPTION "--check-load"
enum { GUARD_ACCEPT = 'y', GUARD_REFUSE = 'n' };

#endif
