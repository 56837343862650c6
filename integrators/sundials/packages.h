/* SUNDIALS' packages, and the kinds of solver that they create. */
#ifndef SUNTIMER_SUNDIALS_PACKAGES_H
#define SUNTIMER_SUNDIALS_PACKAGES_H

/* A package and its variant with sensitivities are one family, with the same functions. */
typedef enum {
  SUNTIMER_CVODE,
  SUNTIMER_IDA,
  SUNTIMER_ARKODE,
  SUNTIMER_KINSOL,
  SUNTIMER_FAMILY_COUNT
} sunTimerFamily;

/* Each member but the names is a function of the family, or NULL. */
typedef struct {
  const char *name, *sensitivity_name;     /* the second is NULL where there is no such variant */
  const char *marker, *sensitivity_marker; /* by which a library of it is known */
  const char* main_suffix;                 /* of its main entry point, after a solver's prefix */
  const char* band_preconditioner;         /* the one that needs no code, but a serial vector */
} sunTimerFamilyRow;

extern const sunTimerFamilyRow sunTimerFamilies[SUNTIMER_FAMILY_COUNT];

/* There is one kind for each function that creates a solver. */
typedef enum {
  SUNTIMER_KIND_CVODE,
  SUNTIMER_KIND_IDA,
  SUNTIMER_KIND_KINSOL,
  SUNTIMER_KIND_ARKSTEP,
  SUNTIMER_KIND_ERKSTEP,
  SUNTIMER_KIND_MRISTEP,
  SUNTIMER_KIND_SPRKSTEP,
  SUNTIMER_KIND_LSRKSTEP,
  SUNTIMER_KIND_SPLITTINGSTEP,
  SUNTIMER_KIND_FORCINGSTEP,
  SUNTIMER_KIND_COUNT
} sunTimerKind;

typedef struct {
  const char* name; /* that its own functions begin with */
  sunTimerFamily family;
  int since;          /* the first release that has it */
  int adaptive_since; /* the first in which it chooses the size of its steps; or 0 */
  const char* reinit; /* the function that restarts it; NULL where it has none, or several */
} sunTimerKindRow;

extern const sunTimerKindRow sunTimerKinds[SUNTIMER_KIND_COUNT];

/* The family of a package's name, such as "CVODES"; or -1. */
int sunTimerFamilyOf(const char* package);

/* The name of the family that has a function, such as "CVodeF"; or "". */
const char* sunTimerPackageOfFunction(const char* function);

/* The kind of a solver of this family. An ARKODE method's name begins with that of its kind; for
 * any other text the result is -1. */
int sunTimerKindOf(sunTimerFamily family, const char* method);

/* What the functions that are common to a family begin with, for one kind of solver. */
const char* sunTimerPrefix(sunTimerKind kind, int release);

#endif
