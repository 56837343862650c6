#include "packages.h"

#include <string.h>

#include "releases.h"

const sunTimerFamilyRow sunTimerFamilies[SUNTIMER_FAMILY_COUNT] = {
    [SUNTIMER_CVODE] = {"CVODE", "CVODES", "CVode", "CVodeSensInit", "", "CVBandPrecInit"},
    [SUNTIMER_IDA] = {"IDA", "IDAS", "IDASolve", "IDASensInit", "Solve", NULL},
    [SUNTIMER_ARKODE] = {"ARKODE", NULL, "ARKStepCreate", NULL, "Evolve", "ARKBandPrecInit"},
    [SUNTIMER_KINSOL] = {"KINSOL", NULL, "KINSol", NULL, "Sol", NULL}};

const sunTimerKindRow sunTimerKinds[SUNTIMER_KIND_COUNT] = {
    [SUNTIMER_KIND_CVODE] = {"CVode", SUNTIMER_CVODE, 600, 600, "CVodeReInit"},
    [SUNTIMER_KIND_IDA] = {"IDA", SUNTIMER_IDA, 600, 600, "IDAReInit"},
    [SUNTIMER_KIND_KINSOL] = {"KIN", SUNTIMER_KINSOL, 600, 0, NULL},
    [SUNTIMER_KIND_ARKSTEP] = {"ARKStep", SUNTIMER_ARKODE, 600, 600, "ARKStepReInit"},
    [SUNTIMER_KIND_ERKSTEP] = {"ERKStep", SUNTIMER_ARKODE, 600, 600, "ERKStepReInit"},
    [SUNTIMER_KIND_MRISTEP] = {"MRIStep", SUNTIMER_ARKODE, 600, 702, "MRIStepReInit"},
    [SUNTIMER_KIND_SPRKSTEP] = {"SPRKStep", SUNTIMER_ARKODE, 606, 0, "SPRKStepReInit"},
    [SUNTIMER_KIND_LSRKSTEP] = {"LSRKStep", SUNTIMER_ARKODE, 702, 702, NULL},
    [SUNTIMER_KIND_SPLITTINGSTEP] = {"SplittingStep", SUNTIMER_ARKODE, 702, 0,
                                     "SplittingStepReInit"},
    [SUNTIMER_KIND_FORCINGSTEP] = {"ForcingStep", SUNTIMER_ARKODE, 702, 0, "ForcingStepReInit"}};

static int startsWith(const char* text, const char* start) {
  return strncmp(text, start, strlen(start)) == 0;
}

int sunTimerFamilyOf(const char* package) {
  for (int family = 0; family < SUNTIMER_FAMILY_COUNT; family++) {
    if (startsWith(package, sunTimerFamilies[family].name)) return family;
  }
  return -1;
}

const char* sunTimerPackageOfFunction(const char* function) {
  for (int kind = 0; kind < SUNTIMER_KIND_COUNT; kind++) {
    if (startsWith(function, sunTimerKinds[kind].name) ||
        startsWith(function, sunTimerPrefix((sunTimerKind)kind, SUNTIMER_NEWEST_RELEASE))) {
      return sunTimerFamilies[sunTimerKinds[kind].family].name;
    }
  }
  return "";
}

int sunTimerKindOf(sunTimerFamily family, const char* method) {
  for (int kind = 0; kind < SUNTIMER_KIND_COUNT; kind++) {
    const sunTimerKindRow* row = &sunTimerKinds[kind];
    if (row->family == family && (family != SUNTIMER_ARKODE || startsWith(method, row->name)))
      return kind;
  }
  return -1;
}

/* Before release 7.1 each of ARKODE's steppers had functions of its own. */
const char* sunTimerPrefix(sunTimerKind kind, int release) {
  const int is_shared = sunTimerKinds[kind].family == SUNTIMER_ARKODE && release >= 701;
  return is_shared ? "ARKode" : sunTimerKinds[kind].name;
}
