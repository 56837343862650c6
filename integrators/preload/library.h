/* Recognizes SUNDIALS among the loaded objects. */
#ifndef SUNTIMER_PRELOAD_LIBRARY_H
#define SUNTIMER_PRELOAD_LIBRARY_H

#include "objects.h"
#include "solver.h"

/* The kinds of solver object: one for each function that creates one. */
typedef enum {
  KIND_CVODE,
  KIND_IDA,
  KIND_KINSOL,
  KIND_ARKSTEP,
  KIND_ERKSTEP,
  KIND_MRISTEP,
  KIND_SPRKSTEP,
  KIND_LSRKSTEP,
  KIND_SPLITTINGSTEP,
  KIND_FORCINGSTEP,
  KIND_COUNT
} SolverKind;

typedef struct {
  const char* name; /* that its own functions begin with */
  Family family;
} KindInfo;

extern const KindInfo solver_kinds[KIND_COUNT];

enum { MAX_SCOPE = 8, NEWEST_RELEASE = 709 };

/* An object with SUNDIALS' functions, of a release and precision that can be wrapped. The record
 * outlives the object, since the recorder keeps pointers into its interfaces. */
typedef struct Library {
  Package packages[FAMILY_COUNT]; /* those that it does not hold have no name */
  char version[32];
  int release, patched;
  /* A later major release may have changed any signature, so only its entry points are timed. */
  int entries_only;
  /* With -Bsymbolic, calls inside one object bypass the loader. These say that it does see the
   * calls of generic functions such as SUNLinSolSetup, and those of the package's own. */
  int shows_generic_calls, shows_own_calls;
  Object scope[MAX_SCOPE]; /* the object, and those of SUNDIALS that it needs */
  int scope_count;
  struct Interface* interfaces[KIND_COUNT]; /* each made for its first solver */
  int is_loaded;
  struct Library* next;
} Library;

/* A new record for the object, or NULL if it is to be left alone. Notes the cause where it looks
 * like a solver. */
Library* libraryRecognize(const Object* object);

/* A new record for the KLU that the object needs, if it is SUNDIALS' linear solver for that and has
 * no probes of its own; or NULL. */
Library* libraryOfKlu(const Object* object);

/* The first function of this name in its scope, or NULL. */
Function libraryFunction(const Library* library, const char* name);

/* What the functions that are common to a family begin with, for one kind of solver. */
const char* libraryPrefix(const Library* library, SolverKind kind);

#endif
