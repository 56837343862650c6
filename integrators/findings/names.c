/* How each package and release spell their functions. */
#include "names.h"

#include <stdlib.h>
#include <string.h>

static const struct {
  const char* package; /* also stands for the name with an S at its end */
  sunTimerNames names;
} packages[] = {
    {"CVODE",
     {.family = SUNTIMER_CVODE,
      .prefix = "CVode",
      .reinit = "CVodeReInit",
      .band_preconditioner = "CVBandPrecInit",
      .stiff_method =
          "CVodeCreate(CV_BDF) with the default Newton iteration and CVodeSetLinearSolver",
      .adaptive = 1}},
    {"IDA", {.family = SUNTIMER_IDA, .prefix = "IDA", .reinit = "IDAReInit", .adaptive = 1}},
    {"ARKODE",
     {.family = SUNTIMER_ARKODE,
      .prefix = "ARKode",
      .reinit = "the stepper's ReInit",
      .band_preconditioner = "ARKBandPrecInit",
      .stiff_method =
          "ARKStepCreate with the stiff terms as the implicit function, and a linear solver"}},
    {"KINSOL", {.family = SUNTIMER_KINSOL, .prefix = "KIN"}},
};

/* Those that are not here take fixed steps. A method's name starts with its stepper's. */
static const struct {
  const char *name, *reinit;
  int adaptive_since; /* a release; 0 for never */
} steppers[] = {{"ARKStep", "ARKStepReInit", 600},
                {"ERKStep", "ERKStepReInit", 600},
                {"MRIStep", "MRIStepReInit", 702},
                {"SPRKStep", "SPRKStepReInit", 0},
                {"LSRKStep", NULL, 702}};

static int startsWith(const char* text, const char* start) {
  return strncmp(text, start, strlen(start)) == 0;
}

/* 100 * major + minor. A merge of several releases counts as a recent one. */
static long releaseOf(const sunTimerProfile* profile) {
  char* end = NULL;
  const long major = strtol(sunTimerFactText(&profile->meta, "sundials_version"), &end, 10);
  if (major < 1 || major > 99 || *end != '.') return 702;
  return 100 * major + strtol(end + 1, NULL, 10) % 100;
}

static void nameStepper(const char* method, long release, sunTimerNames* names) {
  for (size_t i = 0; i < sizeof steppers / sizeof *steppers; i++) {
    if (!startsWith(method, steppers[i].name)) continue;
    if (release < 701) names->prefix = steppers[i].name; /* each had functions of its own */
    if (steppers[i].reinit) names->reinit = steppers[i].reinit;
    names->adaptive = steppers[i].adaptive_since && release >= steppers[i].adaptive_since;
  }
}

int sunTimerNamesOf(const sunTimerProfile* profile, const sunTimerSolver* solver,
                    sunTimerNames* names) {
  for (size_t i = 0; i < sizeof packages / sizeof *packages; i++) {
    if (!startsWith(solver->package, packages[i].package)) continue;
    *names = packages[i].names;
    if (names->family == SUNTIMER_ARKODE) nameStepper(solver->method, releaseOf(profile), names);
    return 1;
  }
  return 0;
}
