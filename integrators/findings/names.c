#include "names.h"

#include "sundials/releases.h"

static const char* const stiff_methods[SUNTIMER_FAMILY_COUNT] = {
    [SUNTIMER_CVODE] =
        "CVodeCreate(CV_BDF) with the default Newton iteration and CVodeSetLinearSolver",
    [SUNTIMER_ARKODE] =
        "ARKStepCreate with the stiff terms as the implicit function, and a linear solver"};

int sunTimerReleaseOfRun(const sunTimerProfile* profile) {
  return sunTimerReleaseOf(sunTimerFactText(&profile->meta, "sundials_version"));
}

int sunTimerNamesOf(const sunTimerProfile* profile, const sunTimerSolver* solver,
                    sunTimerNames* names) {
  const int family = sunTimerFamilyOf(solver->package);
  if (family < 0) return 0;
  const sunTimerLinearSolver* linear = sunTimerLinearSolverNamed(solver->linear_solver);
  *names = (sunTimerNames){.family = (sunTimerFamily)family,
                           .prefix = "ARKode",
                           .reinit = family == SUNTIMER_ARKODE ? "the stepper's ReInit" : NULL,
                           .band_preconditioner = sunTimerFamilies[family].band_preconditioner,
                           .stiff_method = stiff_methods[family],
                           .matrix = linear ? linear->matrix : SUNTIMER_NO_MATRIX};
  const int kind = sunTimerKindOf(names->family, solver->method);
  if (kind < 0) return 1; /* a stepper of ARKODE that the tables lack */

  const sunTimerKindRow* row = &sunTimerKinds[kind];
  const int known = sunTimerReleaseOfRun(profile);
  const int release = known ? known : SUNTIMER_NEWEST_RELEASE;
  names->prefix = sunTimerPrefix((sunTimerKind)kind, release);
  names->adaptive = row->adaptive_since && release >= row->adaptive_since;
  if (row->reinit) names->reinit = row->reinit;
  return 1;
}
