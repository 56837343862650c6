#include "library.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "abi.h"
#include "notes.h"

#define TEXT_OF(x) #x
#define TEXT(x) TEXT_OF(x)

const KindInfo solver_kinds[KIND_COUNT] = {[KIND_CVODE] = {"CVode", FAMILY_CVODE},
                                           [KIND_IDA] = {"IDA", FAMILY_IDA},
                                           [KIND_KINSOL] = {"KIN", FAMILY_KINSOL},
                                           [KIND_ARKSTEP] = {"ARKStep", FAMILY_ARKODE},
                                           [KIND_ERKSTEP] = {"ERKStep", FAMILY_ARKODE},
                                           [KIND_MRISTEP] = {"MRIStep", FAMILY_ARKODE},
                                           [KIND_SPRKSTEP] = {"SPRKStep", FAMILY_ARKODE},
                                           [KIND_LSRKSTEP] = {"LSRKStep", FAMILY_ARKODE},
                                           [KIND_SPLITTINGSTEP] = {"SplittingStep", FAMILY_ARKODE},
                                           [KIND_FORCINGSTEP] = {"ForcingStep", FAMILY_ARKODE}};

static const struct {
  const char *name, *marker;
  const char *sensitivity_name, *sensitivity_marker;
} families[FAMILY_COUNT] = {[FAMILY_CVODE] = {"CVODE", "CVode", "CVODES", "CVodeSensInit"},
                            [FAMILY_IDA] = {"IDA", "IDASolve", "IDAS", "IDASensInit"},
                            [FAMILY_ARKODE] = {"ARKODE", "ARKStepCreate", NULL, NULL},
                            [FAMILY_KINSOL] = {"KINSOL", "KINSol", NULL, NULL}};

/* A package that shows any of its own calls shows one of these. */
static const char* const own_calls[] = {"CVodeSetPreconditioner", "IDASetPreconditioner",
                                        "KINSetPreconditioner", "ARKStepEvolve", "ARKodeEvolve"};

/* The probe of this build of suntimer, and that of its first release. */
static const char* const probes[] = {TEXT(SUNTimer_ProbeOpen), "SUNTimer_ProbeOpen"};

Function libraryFunction(const Library* library, const char* name) {
  Function function = NULL;
  for (int i = 0; i < library->scope_count && !function; i++)
    function = objectFunction(&library->scope[i], name);
  return function;
}

const char* libraryPrefix(const Library* library, SolverKind kind) {
  const int shared = solver_kinds[kind].family == FAMILY_ARKODE && library->release >= 701;
  return shared ? "ARKode" : solver_kinds[kind].name;
}

static void addToScope(Library* library, const char* needed) {
  Object object;
  if (library->scope_count == MAX_SCOPE || !strstr(needed, "sundials")) return;
  if (!objectNamed(needed, &object)) return;
  for (int i = 0; i < library->scope_count; i++) {
    if (library->scope[i].dynamic == object.dynamic) return;
  }
  library->scope[library->scope_count++] = object;
}

static void findScope(Library* library) {
  for (int i = 0; i < library->scope_count; i++) {
    const Object* object = &library->scope[i];
    for (const ElfW(Dyn)* entry = object->dynamic; entry->d_tag != DT_NULL; entry++) {
      if (entry->d_tag == DT_NEEDED) addToScope(library, object->strings + entry->d_un.d_val);
    }
  }
}

/* Releases before 3.0 do not tell, and keep the number 0. */
static void findRelease(Library* library) {
  typedef int (*GetVersion)(int* major, int* minor, int* patch, char* label, int size);
  const GetVersion get = (GetVersion)libraryFunction(library, "SUNDIALSGetVersionNumber");
  int major = 0, minor = 0, patch = 0;
  char label[64];
  if (!get || get(&major, &minor, &patch, label, sizeof label) != 0) return;
  library->release = 100 * major + minor;
  snprintf(library->version, sizeof library->version, "%d.%d.%d", major, minor, patch);
}

/* No function tells the size of a real or of an index. One that copies a matrix shows both. Returns
 * how many bytes it writes for one row. */
static int bytesCopied(Function copy, uint64_t columns) {
  enum { FILLER = 0x55 };
  union {
    long double aligned;
    unsigned char bytes[32];
  } from, to;
  void *from_column = &from, *to_column = &to;
  int count = 0;
  memset(&from, 0, sizeof from);
  memset(&to, FILLER, sizeof to);
  ((void (*)(void**, void**, uint64_t, uint64_t))copy)(&from_column, &to_column, 1, columns);
  for (size_t i = 0; i < sizeof to; i++) count += to.bytes[i] != FILLER;
  return count;
}

/* This number of columns is 1 as a 32-bit index, and negative as a 64-bit one. */
static int indexBytes(Function copy) { return bytesCopied(copy, UINT64_C(1) << 63 | 1) ? 4 : 8; }

static const char* pathOf(const Object* object) {
  return *object->path ? object->path : program_invocation_name;
}

/* Whether it can be wrapped. With `explain`, notes why not. */
static int isSupported(const Library* library, Function copy, int explain) {
  const char* path = pathOf(&library->scope[0]);
  const int release = library->release;
  const int real_bytes = release >= 600 && copy ? bytesCopied(copy, 1) : 0;
  if (real_bytes == sizeof(double)) return 1;
  if (!explain) return 0;
  if (real_bytes) {
    preloadNote(NOTE_UNRECORDED,
                "%s is built in %s precision, and preloaded probes need double. Link the program "
                "with an instrumented build in that precision",
                path, real_bytes == sizeof(float) ? "single" : "extended");
  } else if (release && release < 600) {
    preloadNote(NOTE_UNRECORDED, "%s is of SUNDIALS %d.%d, and suntimer needs release 6.0 or later",
                path, release / 100, release % 100);
  } else if (release) {
    preloadNote(NOTE_UNRECORDED, "the precision of %s, of SUNDIALS %d.%d, cannot be found out",
                path, release / 100, release % 100);
  } else {
    preloadNote(NOTE_UNRECORDED,
                "%s has SUNDIALS' function names but tells no release: it is older than 6.0, or "
                "another library",
                path);
  }
  return 0;
}

static int hasProbes(const Object* object) {
  for (size_t i = 0; i < sizeof probes / sizeof *probes; i++) {
    if (objectImports(object, probes[i]) || objectSymbol(object, probes[i])) return 1;
  }
  return 0;
}

static void findLinkage(Library* library) {
  const Object* object = &library->scope[0];
  library->patched = hasProbes(object);
  library->shows_generic_calls = objectImports(object, "SUNLinSolSetup");
  for (size_t i = 0; i < sizeof own_calls / sizeof *own_calls; i++)
    library->shows_own_calls |= objectImports(object, own_calls[i]);
}

static void findPackages(Library* library, int index_bytes) {
  const Object* object = &library->scope[0];
  for (int i = 0; i < FAMILY_COUNT; i++) {
    const char* sensitivities = families[i].sensitivity_marker;
    if (!objectSymbol(object, families[i].marker)) continue;
    library->packages[i] = (Package){.name = sensitivities && objectSymbol(object, sensitivities)
                                                 ? families[i].sensitivity_name
                                                 : families[i].name,
                                     .path = pathOf(object),
                                     .family = (Family)i,
                                     .release = library->release,
                                     .index_bytes = index_bytes,
                                     .patched = library->patched};
  }
}

Library* libraryRecognize(const Object* object) {
  int has_solver = 0;
  for (int i = 0; i < FAMILY_COUNT; i++)
    has_solver |= objectSymbol(object, families[i].marker) != NULL;
  if (!has_solver && !objectSymbol(object, "SUNNonlinSolSolve")) return NULL;

  Library* library = calloc(1, sizeof *library);
  if (!library) return NULL;
  library->scope[library->scope_count++] = *object;
  findScope(library);
  findLinkage(library);
  findRelease(library);
  library->entries_only = library->release / 100 > NEWEST_RELEASE / 100;
  const Function copy = libraryFunction(library, "SUNDlsMat_denseCopy");
  if (!isSupported(library, copy, has_solver && !library->patched)) {
    free(library);
    return NULL;
  }
  findPackages(library, indexBytes(copy));
  return library;
}

Library* libraryOfKlu(const Object* object) {
  if (!objectSymbol(object, "SUNLinSolSetup_KLU") || hasProbes(object)) return NULL;
  for (const ElfW(Dyn)* entry = object->dynamic; entry->d_tag != DT_NULL; entry++) {
    Object klu;
    const char* needed = entry->d_tag == DT_NEEDED ? object->strings + entry->d_un.d_val : "";
    if (!strstr(needed, "libklu") || !objectNamed(needed, &klu)) continue;
    Library* library = calloc(1, sizeof *library);
    if (library) library->scope[library->scope_count++] = klu;
    return library;
  }
  return NULL;
}
