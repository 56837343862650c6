/* What a program and its SUNDIALS offer to a choice. */
#ifndef SUNTIMER_CHOICE_OFFER_H
#define SUNTIMER_CHOICE_OFFER_H

#include "sundials/call/conditions.h"
#include "sundials/call/functions.h"

typedef enum {
  CHOICE_NO_MASS,
  CHOICE_MASS_PRODUCT,
  CHOICE_MASS_MATRIX,
  CHOICE_MASS_HIDDEN /* as in a matrix or a solver of the program's own making */
} sunTimerMassForm;

/* ARKODE's mass matrix. */
typedef struct {
  sunTimerMassForm form;
  int varies;            /* in time */
  int has_krylov_solver; /* which needs no matrix, and so fits any other Krylov solver */
  sunTimerMatrixKind kind;
  void* matrix; /* the program's, which `function` fills */
  sunTimerCallback function, times_setup, times;
  void* times_data;
  double eps_lin; /* what the program has set for Newton's systems, or 0 */
} sunTimerMassOffer;

/* Callbacks may be NULL, and the bandwidths and nonzeros CHOICE_UNSET. */
typedef struct {
  const struct sunTimerProblem* problem;
  int by_driver;         /* it comes from the setters of choice.h, to which messages then point */
  const char* used_name; /* what the running program named for this integrator, or NULL */
  int index_bytes, has_klu, has_lapack;
  int is_on_host;        /* the vector is a serial, OpenMP or Pthreads one */
  int has_blocks;        /* it is a parallel one, or MPIPlusX over those; `length` is this rank's */
  int is_backward;       /* it is an adjoint run's backward problem */
  int had_krylov_solver; /* the program's own is one; a driver does not tell */
  int is_picard; /* the Jacobian or J*v is then a part of the problem, which differences lack */
  sunTimerMassOffer mass;
  long long length, upper, lower, nonzeros;
  int by_rows;         /* the sparse Jacobian's format */
  void* sparse_matrix; /* the program's own, or NULL: only it knows the room that it needs */
  int has_built_in_preconditioner; /* it counts as +user, and the host sets it up */
  sunTimerCallback function, jacobians[SUNTIMER_MATRIX_KINDS];
  sunTimerCallback times_setup, times, pre_setup, pre_solve, local_residual;
} sunTimerOffer;

/* One integrator, with the functions of its library. */
typedef struct {
  const char* package;
  void *mem, *context;
  void* const* user_data; /* where it is known; a preconditioner may be given an earlier one */
  const sunTimerConditions* conditions; /* as they are at each moment */
  sunTimerFunctions functions;
} sunTimerIntegrator;

#endif
