/* Holds a choice against what a program offers and its SUNDIALS supports. */
#ifndef SUNTIMER_CHOICE_PLAN_H
#define SUNTIMER_CHOICE_PLAN_H

#include "functions.h"
#include "spec.h"

/* ARKODE wants the system's solver and the mass matrix's to be of one kind. */
typedef enum { CHOICE_NO_MASS, CHOICE_MASS_PRODUCT, CHOICE_MASS_MATRIX } sunTimerMass;

/* Callbacks may be NULL, and the bandwidths and nonzeros CHOICE_UNSET. */
typedef struct {
  int by_driver; /* it comes from the setters of choice.h, to which messages then point */
  int is_dae, index_bytes, has_klu, has_lapack;
  int is_on_host; /* the vector is a serial, OpenMP or Pthreads one */
  sunTimerMass mass;
  long long length, upper, lower, nonzeros;
  int by_rows; /* the sparse Jacobian's format */
  sunTimerCallback function, jacobians[CHOICE_MATRIX_KINDS];
  sunTimerCallback times_setup, times, pre_setup, pre_solve, local_residual;
} sunTimerOffer;

/* A choice, with all that it leaves open settled. */
typedef struct {
  sunTimerSpec spec;   /* only its bandwidths may still be unset: they are then the pattern's */
  sunTimerOffer offer; /* as it was given */
  const char* constructor;
  sunTimerNeeds needs;
  /* Whether the matrix or the preconditioner is made from a sparse Jacobian of ours. That is taken
   * from the program's of the kind `imported`, or with CHOICE_NO_MATRIX from differences. */
  int has_pattern;
  sunTimerMatrixKind imported;
  sunTimerCallback jacobian, times_setup, times; /* the program's that the integrator gets */
} sunTimerPlan;

/* Fills the plan and returns NULL, or returns what makes the choice impossible. */
const char* sunTimerPlanMake(const sunTimerOffer* offer, const sunTimerSpec* spec,
                             sunTimerPlan* plan);

/* The kind of the offered Jacobian that is cheapest to read, or CHOICE_NO_MATRIX. */
sunTimerMatrixKind sunTimerReadableJacobian(const sunTimerOffer* offer);

#endif
