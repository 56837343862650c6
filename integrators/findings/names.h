/* How a solver's package and release spell their functions. */
#ifndef SUNTIMER_FINDINGS_NAMES_H
#define SUNTIMER_FINDINGS_NAMES_H

#include "profile/profile.h"
#include "sundials/linear_solvers.h"
#include "sundials/packages.h"

typedef struct {
  sunTimerFamily family;
  const char* prefix;              /* of its setters */
  const char* reinit;              /* NULL in KINSOL */
  const char* band_preconditioner; /* the one that needs no code but a serial vector, or NULL */
  const char* stiff_method;        /* how to get one, or NULL where it has no other */
  int adaptive;                    /* it has tolerances for its steps, and chooses their size */
  sunTimerMatrixKind matrix;       /* of its linear solver */
} sunTimerNames;

/* The release of the SUNDIALS that ran, or 0 if it is not known or there were several. */
int sunTimerReleaseOfRun(const sunTimerProfile* profile);

/* Returns false for a package that is not known. */
int sunTimerNamesOf(const sunTimerProfile* profile, const sunTimerSolver* solver,
                    sunTimerNames* names);

#endif
