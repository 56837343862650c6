/* Follows a stack from its outermost frame, by the table of SUNDIALS' names. */
#include "places.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#include "sundials/frames.h"

#define ROW(role, patterns) {SUNTIMER_FRAME_##role, patterns},
static const struct {
  sunTimerFrameRole role;
  const char* patterns;
} frames[] = {SUNTIMER_FRAMES(ROW)};

/* These hold no callback of a program. The probes stand between a solver and its callbacks. */
static const char probe_libraries[] = "libsuntimer_*";
static const char solver_libraries[] = "libsundials_*";
static const char system_libraries[] = "libc.so* libc-* libm.so* libm-* ld-* libgcc_s* ?vdso?";
static const char system_functions[] = "memcpy memmove memset __mem* pow __*pow* sqrt";

/* A program may hand a solver a whole linear solver, as CasADi does. */
static const char linear_callbacks[] = "*[lp]setup* *[lp]solve*";

static int fits(const char* patterns, const char* text) {
  while (*patterns) {
    char pattern[64];
    const size_t length = strcspn(patterns, " ");
    snprintf(pattern, sizeof pattern, "%.*s", (int)length, patterns);
    if (fnmatch(pattern, text, 0) == 0) return 1;
    patterns += length + (patterns[length] == ' ');
  }
  return 0;
}

static int roleInTable(const char* name) {
  for (size_t i = 0; i < sizeof frames / sizeof *frames; i++) {
    if (fits(frames[i].patterns, name)) return (int)frames[i].role;
  }
  return ROLE_FOREIGN;
}

static int isSolverLibrary(const Object* object) {
  return fits(solver_libraries, objectName(object));
}

int isSystemLibrary(const Object* object) { return fits(system_libraries, objectName(object)); }

int roleOf(const char* name, const Object* object) {
  if (fits(probe_libraries, objectName(object))) return ROLE_PROBE;
  if (isSystemLibrary(object)) return SUNTIMER_FRAME_HELPER;
  const int role = name && !strstr(name, "::") ? roleInTable(name) : ROLE_FOREIGN;
  if (role != ROLE_FOREIGN) return role;
  if (isSolverLibrary(object)) return ROLE_IN_SUNDIALS;
  if (!name) return ROLE_UNNAMED;
  if (fits(system_functions, name)) return SUNTIMER_FRAME_HELPER;
  return fits(linear_callbacks, name) ? ROLE_LINEAR_CALLBACK : ROLE_FOREIGN;
}

/* Within a callback, only a nested solver changes the place. */
Standing enterFrame(Standing standing, int role, const Object* object) {
  const Object* solver = standing.solver;
  if (role == SUNTIMER_FRAME_ENTRY)
    return (Standing){SUNTIMER_PLACE_INTEGRATOR, SUNTIMER_PLACE_FUNCTION, object};
  if (!solver) return standing;
  if (role == SUNTIMER_FRAME_INTEGRATOR && isSolverLibrary(solver) && !isSolverLibrary(object))
    role = ROLE_FOREIGN; /* a callback with a name such as cvRhs */
  switch (role) {
  case SUNTIMER_FRAME_INTEGRATOR:
  case ROLE_IN_SUNDIALS:
  case ROLE_PROBE: return standing;
  case SUNTIMER_FRAME_JACOBIAN:
    return (Standing){SUNTIMER_PLACE_JACOBIAN, SUNTIMER_PLACE_JACOBIAN, solver};
  case SUNTIMER_FRAME_LINEAR_SETUP:
    return (Standing){SUNTIMER_PLACE_LINEAR_SOLVER, SUNTIMER_PLACE_JACOBIAN, solver};
  case SUNTIMER_FRAME_LINEAR:
    return (Standing){SUNTIMER_PLACE_LINEAR_SOLVER, SUNTIMER_PLACE_LINEAR_SOLVER, solver};
  case SUNTIMER_FRAME_HELPER: return (Standing){standing.place, standing.place, solver};
  case ROLE_LINEAR_CALLBACK: return (Standing){.place = SUNTIMER_PLACE_LINEAR_SOLVER};
  default:
    if (role == ROLE_UNNAMED && object == solver) return standing;
    return (Standing){.place = standing.callback_place};
  }
}

static int isEntry(const char* symbol) {
  for (size_t i = 0; frames[i].role == SUNTIMER_FRAME_ENTRY; i++) {
    if (fits(frames[i].patterns, symbol)) return 1;
  }
  return 0;
}

int namesSolver(const char* path) {
  Objects objects = {0};
  const int found = objectHasSymbol(findObject(&objects, path), isEntry);
  freeObjects(&objects);
  return found;
}
