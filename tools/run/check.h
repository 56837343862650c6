/* Decides whether the instrumented libraries can stand in for those of a program. */
#ifndef SUNTIMER_CHECK_H
#define SUNTIMER_CHECK_H

#include "build.h"

typedef enum { NO_SUNDIALS, ACCEPTED, REFUSED } Verdict;

/* Judges what a binary would load, with `also` as in librariesOf, now that our build is on
 * LD_LIBRARY_PATH. It says on stderr why it refuses, what it could not compare, and what is not
 * replaced; the processes of one run say each thing once. */
Verdict checkLoad(const Build* ours, const char* binary, const char* also);

/* Whether a binary loads an instrumented SUNDIALS as things are. */
int loadsInstrumented(const char* binary);

#endif
