/* The solvers and preconditioners that have a name. Needs no SUNDIALS. */
#ifndef SUNTIMER_CHOICE_NAMES_H
#define SUNTIMER_CHOICE_NAMES_H

#include "sundials/linear_solvers.h"

/* The sides of a preconditioner, with SUNDIALS' values. */
enum { CHOICE_NO_SIDE = 0, CHOICE_LEFT = 1, CHOICE_RIGHT = 2, CHOICE_BOTH = 3 };

/* The options that only some names take, as bits. */
enum {
  CHOICE_TAKES_ANY = 0,
  CHOICE_TAKES_MAXL = 1 << 0,
  CHOICE_TAKES_SIDE = 1 << 1,
  CHOICE_TAKES_BANDWIDTH = 1 << 2,
  CHOICE_TAKES_ORDERING = 1 << 3,
  CHOICE_TAKES_THRESHOLDS = 1 << 4,
  CHOICE_TAKES_LIBRARY = 1 << 5,
  CHOICE_TAKES_PATTERN = 1 << 6,
  /* Those that the program's own solver may take. Which it does shows only when it runs. */
  CHOICE_OWN_MAY_TAKE = CHOICE_TAKES_MAXL | CHOICE_TAKES_SIDE | CHOICE_TAKES_BANDWIDTH |
                        CHOICE_TAKES_ORDERING | CHOICE_TAKES_LIBRARY
};

typedef enum { CHOICE_OWN, CHOICE_DIRECT, CHOICE_KRYLOV } sunTimerMethodKind;

typedef struct {
  const char* name;
  sunTimerMethodKind kind;
  const sunTimerLinearSolver *solver, *lapack_solver; /* NULL where there is none */
  int only_side;                                      /* where it does not precondition on either */
  int options;
} sunTimerMethod;

typedef enum {
  CHOICE_PRE_NONE,
  CHOICE_PRE_BAND,
  CHOICE_PRE_USER,
  CHOICE_PRE_JACOBI,
  CHOICE_PRE_ILU,
  CHOICE_PRE_ILUT
} sunTimerPreconditionerKind;

typedef struct {
  const char* name;
  sunTimerPreconditionerKind kind;
  int side, maxl; /* the defaults */
  int options;
} sunTimerPreconditioner;

/* Each table ends with a row that has no name. */
extern const sunTimerMethod sunTimerMethods[];
extern const sunTimerPreconditioner sunTimerPreconditioners[];

/* The row with this name, or NULL. */
const sunTimerMethod* sunTimerMethodFind(const char* name);
const sunTimerPreconditioner* sunTimerPreconditionerFind(const char* name);

#endif
