#include "library.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "sundials/releases.h"

/* A package that shows any of its own calls shows one of these. */
static const char* const own_calls[] = {"CVodeSetPreconditioner", "IDASetPreconditioner",
                                        "KINSetPreconditioner", "ARKStepEvolve", "ARKodeEvolve"};

sunTimerCallback libraryFunction(const void* library, const char* name) {
  const Library* searched = library;
  sunTimerCallback function = NULL;
  for (int i = 0; i < searched->scope_count && !function; i++)
    function = objectFunction(&searched->scope[i], name);
  return function;
}

static sunTimerCallback findNothing(const void* library, const char* name) {
  (void)library, (void)name;
  return NULL;
}

const sunTimerFunctions* libraryFunctions(Library* library, sunTimerKind kind) {
  sunTimerFunctions* functions = __atomic_load_n(&library->functions[kind], __ATOMIC_ACQUIRE);
  if (functions) return functions;
  sunTimerFunctions* found = malloc(sizeof *found);
  if (!found) return NULL;
  *found = sunTimerFunctionsFind(kind, library->build.release, library->build.index_bytes,
                                 library->entries_only ? findNothing : libraryFunction, library);
  if (__atomic_compare_exchange_n(&library->functions[kind], &functions, found, 0, __ATOMIC_ACQ_REL,
                                  __ATOMIC_ACQUIRE)) {
    return found;
  }
  free(found);
  return functions;
}

const char* libraryPath(const Library* library) {
  return *library->scope[0].path ? library->scope[0].path : program_invocation_name;
}

int libraryHasPackage(const Library* library) {
  for (int family = 0; family < SUNTIMER_FAMILY_COUNT; family++) {
    if (library->packages[family]) return 1;
  }
  return 0;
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

static const char* probeOf(const Object* object) {
  static const char stem[] = "SUNTimer_ProbeOpen";
  const size_t count = objectSymbolCount(object);
  for (size_t i = 0; i < count; i++) {
    const char* name = object->strings + object->symbols[i].st_name;
    if (!strncmp(name, stem, strlen(stem))) return name;
  }
  return NULL;
}

static void findLinkage(Library* library) {
  const Object* object = &library->scope[0];
  library->shows_generic_calls = objectImports(object, "SUNLinSolSetup");
  for (size_t i = 0; i < sizeof own_calls / sizeof *own_calls; i++)
    library->shows_own_calls |= objectImports(object, own_calls[i]);
}

static const char* packageIn(const Object* object, const sunTimerFamilyRow* family) {
  if (!objectSymbol(object, family->marker)) return NULL;
  const char* marker = family->sensitivity_marker;
  return marker && objectSymbol(object, marker) ? family->sensitivity_name : family->name;
}

Library* libraryRecognize(const Object* object) {
  Library found = {.scope = {*object}, .scope_count = 1};
  for (int family = 0; family < SUNTIMER_FAMILY_COUNT; family++)
    found.packages[family] = packageIn(object, &sunTimerFamilies[family]);
  if (!libraryHasPackage(&found) && !objectSymbol(object, "SUNNonlinSolSolve")) return NULL;

  Library* library = malloc(sizeof *library);
  if (!library) return NULL;
  *library = found;
  findScope(library);
  findLinkage(library);
  library->probe = probeOf(object);
  library->build = sunTimerBuildOf(libraryFunction, library);
  library->entries_only = library->build.release / 100 > SUNTIMER_NEWEST_RELEASE / 100;
  return library;
}

Library* libraryOfKlu(const Object* object) {
  if (!objectSymbol(object, "SUNLinSolSetup_KLU") || probeOf(object)) return NULL;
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
