/* Gives ARKStep the sum of a program's functions, to be treated all explicitly or all implicitly.
 */
#ifndef SUNTIMER_PRELOAD_WHOLE_H
#define SUNTIMER_PRELOAD_WHOLE_H

#include "named.h"
#include "preload/loader/thunks.h"

/* Takes the explicit and the implicit function out of a call's arguments, and puts ours there.
 * Leaves them if no thunk is left. */
void joinFunctions(Named* named, Word functions[2]);

/* After each start under `method=explicit`. */
void dropImplicitPart(Solver* solver);

/* The Terms for which the program has given a function. */
unsigned givenTerms(const WholeFunction* whole);

void freeWholeFunction(Named* named);

#endif
