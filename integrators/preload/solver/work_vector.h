/* A vector of the program's kind, with its elements at hand. */
#ifndef SUNTIMER_WORK_VECTOR_H
#define SUNTIMER_WORK_VECTOR_H

#include "solver.h"

typedef struct {
  void* vector;
  double* data; /* this process's part */
  size_t length;
  void (*destroy)(void* vector);
} WorkVector;

/* Clones `like`. Returns 0, or -1 with a zeroed result if its elements cannot be reached. */
int makeWorkVector(const Solver* solver, void* like, WorkVector* made);

/* Accepts a zeroed one. */
void freeWorkVector(WorkVector* work);

#endif
