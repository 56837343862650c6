/* Reads vectors and linear solvers, but only those whose layout is proven.
 *
 * An id proves nothing, since a program's object may pass on that of one that it wraps, and any
 * operation may be missing. The proof is that an operation which the solver cannot do without is
 * SUNDIALS' own function, which reads the same content. solver.h declares two more readers. */
#ifndef SUNTIMER_PRELOAD_LAYOUTS_H
#define SUNTIMER_PRELOAD_LAYOUTS_H

#include "objects.h"
#include "solver.h"

/* Takes note of the object's vector and solver functions. For the loader's turn. */
void layoutsLearn(const Object* object);

/* The global length, or -1. */
long long vectorLength(const Solver* solver, const void* vector);

/* How the content of each of SUNDIALS' Krylov solvers begins. */
typedef struct {
  int dimension;
  int preconditioning; /* 0 for none */
} KrylovContent;

/* NULL for any other linear solver. */
const KrylovContent* krylovContent(const Solver* solver, const void* linear_solver);

#endif
