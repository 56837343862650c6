/* Puts the instrumented libraries under programs that were linked with others. */
#ifndef SUNTIMER_RUN_H
#define SUNTIMER_RUN_H

#include "build.h"

/* Sets this process's environment so that `command`, and whatever it starts, loads the instrumented
 * SUNDIALS that was installed with suntimer, or ends with status 2 where that would not fit. Does
 * nothing if there is none, or if the command has an instrumented one already. Call it once.
 * Returns an exit status: a complaint if the command is known not to fit. */
int useInstrumentedLibraries(char* const* command);

/* The same for a known build of ours, whatever the command has. */
int replaceLibraries(const Build* ours, char* const* command);

/* Prints the answer that guard/guard.h describes. `binaries` ends in NULL. */
int answerGuard(const char* program, char* const* binaries);

#endif
