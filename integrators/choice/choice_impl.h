/* What the parts of the choice library share.
 *
 * Each package has an object file of its own and no other file names its symbols, so a program
 * links only the package that it attaches to. CVODES and IDAS stand in for CVODE and IDA. */
#ifndef SUNTIMER_CHOICE_IMPL_H
#define SUNTIMER_CHOICE_IMPL_H

#include <sundials/sundials_linearsolver.h>
#include <suntimer/choice.h>

#include "parse.h"

/* Any callback. A package casts it back to the type that its setter took. */
typedef void (*sunTimerCallback)(void);

/* The two families of callback types, as bits. */
enum { CHOICE_FOR_ODE = 1, CHOICE_FOR_DAE = 2 };

/* What a driver offers. Callbacks may be NULL, and numbers CHOICE_UNSET. */
typedef struct {
  N_Vector y;
  sunindextype upper, lower, nonzeros;
  int format;
  int families;                             /* of the callbacks below */
  sunTimerCallback jacobians[CHOICE_SPGMR]; /* by direct solver */
  sunTimerCallback times_setup, times, pre_setup, pre_solve, local_residual;
} sunTimerOffer;

/* A choice, with all that it leaves open settled. Callbacks that it does not use are NULL. */
typedef struct {
  sunTimerSpec spec;
  sunindextype length, upper, lower;
  int side; /* SUN_PREC_NONE and so on */
  sunTimerCallback jacobian, times_setup, times, pre_setup, pre_solve, local_residual;
} sunTimerPlan;

typedef struct {
  const char* name;
  int family;
  /* Hands the solver and the plan's callbacks to the integrator. Returns 0 or its flag. */
  int (*attach)(void* mem, SUNLinearSolver solver, SUNMatrix matrix, const sunTimerPlan* plan);
} sunTimerChoicePackage;

/* What one integrator was given. */
typedef struct sunTimerAttached {
  void* mem;
  SUNLinearSolver solver;
  SUNMatrix matrix;
  struct sunTimerAttached* next;
} sunTimerAttached;

struct sunTimerChoice {
  sunTimerOffer offer;
  sunTimerAttached* attached;
  char name[CHOICE_NAME_SIZE];
};

/* Fills the plan and returns NULL, or returns what makes the choice impossible. */
const char* sunTimerChoicePlan(const sunTimerOffer* offer, int family, const sunTimerSpec* spec,
                               sunTimerPlan* plan);

/* The work of each SUNTimerChoice_Attach function. */
int sunTimerChoiceAttach(SUNTimerChoice choice, const sunTimerChoicePackage* package, void* mem,
                         const char* text);

#endif
