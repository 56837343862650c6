/* The option `method`. It acts as an integrator is created, so the program's later calls are made
 * to fit the method that it has got. */
#ifndef SUNTIMER_PRELOAD_METHOD_H
#define SUNTIMER_PRELOAD_METHOD_H

#include "named.h"
#include "preload/solver/wrapper.h"

extern const Hooks namedHooks;

/* For a call that creates an integrator, whose arguments it may change. Returns the record for
 * that, or NULL. */
Named* namedBeforeCreate(Call* call, const char* used_name, int is_backward);

/* Gives the record to the new solver, or with NULL frees it. */
void namedAfterCreate(Named* named, Solver* solver);

/* Before an entry point. Returns 0, or -1 with the cause of a refusal. */
int checkMethod(Solver* solver, char why[CHOICE_MESSAGE_SIZE]);

/* What the table of wrappers has for calls that depend on the method. */
Adapter fitMaxOrder, onlyForBdf, needsOwnMethod, needsVisibleSteps;
Adapter fitFunctions, onlyForOwnFunction, fitSetLinear, fitTerms, fitOrder;

#endif
