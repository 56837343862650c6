/* Recognizes SUNDIALS among the loaded objects. */
#ifndef SUNTIMER_PRELOAD_LIBRARY_H
#define SUNTIMER_PRELOAD_LIBRARY_H

#include "objects.h"
#include "sundials/call/build.h"
#include "sundials/call/functions.h"
#include "sundials/releases.h"

enum { MAX_SCOPE = 8 };

/* An object with SUNDIALS' functions. One that was wrapped is never freed, since records of solvers
 * point into it. */
typedef struct Library {
  const char* packages[SUNTIMER_FAMILY_COUNT]; /* such as "CVODES"; NULL for those that it lacks */
  sunTimerBuild build;
  const char* probe; /* if it is instrumented, the name of one of its probes, with their version */
  /* A later major release may have changed any signature, so only its entry points are timed. */
  int entries_only;
  /* With -Bsymbolic, calls inside one object bypass the loader. These say that it does see the
   * calls of generic functions such as SUNLinSolSetup, and those of the package's own. */
  int shows_generic_calls, shows_own_calls;
  Object scope[MAX_SCOPE]; /* the object, and those of SUNDIALS that it needs */
  int scope_count;
  /* For each kind of solver, made for its first. The second is left to the preloaded probes. */
  sunTimerFunctions* functions[SUNTIMER_KIND_COUNT];
  struct TimedKind* timed_kinds[SUNTIMER_KIND_COUNT];
  int is_loaded;
  struct Library* next;
} Library;

/* A new record for an object with a package's functions or SUNDIALS' generic ones; else NULL. */
Library* libraryRecognize(const Object* object);

/* A new record for the KLU that the object needs, if it is SUNDIALS' linear solver for that and has
 * no probes of its own; or NULL. */
Library* libraryOfKlu(const Object* object);

int libraryHasPackage(const Library* library);

const char* libraryPath(const Library* library);

/* A sunTimerFinder over the scope of a Library. */
sunTimerCallback libraryFunction(const void* library, const char* name);

/* NULL without memory. Any thread may call this. */
const sunTimerFunctions* libraryFunctions(Library* library, sunTimerKind kind);

static inline int isNewerThanTables(const Library* library) {
  return library->build.release > SUNTIMER_NEWEST_RELEASE;
}

#endif
