/* The process's file of stored states. It is mapped, so that it outlasts any end of the process.
 * Any thread may add to it. */
#ifndef SUNTIMER_SOLUTION_FILE_H
#define SUNTIMER_SOLUTION_FILE_H

#include <stddef.h>

#include "format.h"
#include "sundials/call/functions.h"

/* A solve that is being written. All zeros is none. */
typedef struct {
  StoredSolve* solve;
  SolutionLink* last_link;
  int generation;
} OpenSolve;

/* Adds a solve, and makes the file in the folder if this is the first. Its `solve` is NULL if there
 * is no room. */
OpenSolve addSolve(const char* folder, StoredSolve solve, sunTimerCallback function);

/* How many solves this process has begun. */
uint64_t solveCount(void);

/* Marks the file as that of a process which ends with its part. */
void noteEarlyEnd(void);

/* Whether it was opened before a fork, and so is the parent's. */
int isInherited(const OpenSolve* open);

/* A state like `head` with zeroed values, and a width that shrinks as the file grows. NULL if there
 * is no room. It is no part of the solve until it is linked. */
StoredState* reserveState(StoredState head);
void linkState(OpenSolve* open, StoredState* state);

#endif
