/* Shows a package's attempts and function calls to the watch, as plain arrays. */
#ifndef SUNTIMER_VIEWS_H
#define SUNTIMER_VIEWS_H

#include "vectors.h"

/* Each package's file defines these three. They fill in what it alone knows. */
static void viewAttempt(void* solver, sunTimerAttemptView* attempt);
static void viewCall(void* solver, sunTimerFunction function, sunTimerCallView* call);
static void viewReturn(void* solver, int flag, sunTimerReturnView* view);

static inline sunTimerValues sunTimerValuesOf(N_Vector v) {
  sunTimerValues values = {NULL, 0, 0};
  sunindextype count = 0;
  N_Vector* parts = v ? sunTimerParts(v, &count) : NULL;
  if (parts && count == 1) return sunTimerValuesOf(parts[0]);
  values.data = v ? sunTimerHostData(v, &count) : NULL;
  if (values.data) {
    values.length = count;
    values.element_size = sizeof(sunrealtype);
  }
  return values;
}

/* The largest step, from the inverse that solvers keep; 0 for none. */
static inline double sunTimerMaxStep(sunrealtype inverse) {
  return isgreater((double)inverse, 1e-300) ? 1 / (double)inverse : 0;
}

static inline unsigned sunTimerTraitsOf(N_Vector state) {
  unsigned traits = sunTimerIsSerial(state) ? SUNTIMER_TRAIT_SERIAL_VECTOR : 0;
#if !defined(SUNDIALS_STATIC_DEFINE) && defined(SUNDIALS_DOUBLE_PRECISION) && defined(__GLIBC__)
  traits |= SUNTIMER_TRAIT_PRELOADABLE;
#endif
#ifdef SUNDIALS_SUNLINSOL_KLU
  traits |= SUNTIMER_TRAIT_KLU;
#endif
#ifdef SUNDIALS_SUNLINSOL_LAPACKDENSE
  traits |= SUNTIMER_TRAIT_LAPACK;
#endif
  return traits;
}

void SUNTIMER_OWN(WatchAttempt)(void* solver, int converged) {
  struct SUNTIMER_SOLVER_STRUCT* mem = solver;
  sunTimerWatch* watch = SUNTIMER_WATCH(mem);
  sunTimerAttemptView attempt = {.solver = solver, .converged = converged};
  viewAttempt(solver, &attempt);
  SUNTimer_WatchAttempt(watch, &attempt);
  mem->suntimer_skips_calls = !sunTimerWatchWantsCall(watch);
}

void SUNTIMER_OWN(WatchReturn)(void* solver, int flag) {
  struct SUNTIMER_SOLVER_STRUCT* mem = solver;
  sunTimerWatch* watch = SUNTIMER_WATCH(mem);
  if (!watch) return;
  sunTimerReturnView view = {.solver = solver, .failed = flag < 0};
  viewReturn(solver, flag, &view);
  SUNTimer_WatchReturn(watch, &mem->suntimer_approach, &view);
}

void SUNTIMER_OWN(OpenWatched)(void* solver) {
  struct SUNTIMER_SOLVER_STRUCT* mem = solver;
  sunTimerOpen(&mem->suntimer, SUNTIMER_BUILTIN_FEVAL);
}

int SUNTIMER_OWN(CloseWatched)(void* solver, int flag, sunTimerFunction function, double t,
                               N_Vector state, N_Vector result) {
  struct SUNTIMER_SOLVER_STRUCT* mem = solver;
  sunTimerClose(&mem->suntimer, SUNTIMER_BUILTIN_FEVAL);
  sunTimerWatch* watch = SUNTIMER_WATCH(mem);
  if (watch && flag == 0 && sunTimerWatchWantsCall(watch)) {
    sunTimerCallView call = {.solver = solver,
                             .t = t,
                             .traits = sunTimerTraitsOf(state),
                             .state = sunTimerValuesOf(state),
                             .result = sunTimerValuesOf(result)};
    viewCall(solver, function, &call);
    SUNTimer_WatchCall(watch, &call);
  }
  mem->suntimer_skips_calls = !watch || !sunTimerWatchWantsCall(watch);
  return flag;
}

#endif
