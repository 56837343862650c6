#include "interface.h"

#include <stdio.h>

enum { MAX_NAME = 96 };

static Function prefixed(const Library* library, const char* prefix, const char* suffix) {
  char name[MAX_NAME];
  snprintf(name, sizeof name, "%s%s", prefix, suffix);
  return libraryFunction(library, name);
}

Function interfaceFunction(const Interface* interface, const char* pattern) {
  const Library* library = interface->library;
  if (*pattern != '*') return libraryFunction(library, pattern);
  return prefixed(library, libraryPrefix(library, interface->kind), pattern + 1);
}

Function preloadFunction(const Solver* solver, const char* name) {
  return libraryFunction(((const Record*)solver)->interface->library, name);
}

Function preloadMethod(const Solver* solver, const char* suffix) {
  return prefixed(((const Record*)solver)->interface->library, solver->prefix, suffix);
}

/* The tables are public structs of ints. All but MRIStep's begin with the order. */
int methodOrder(const Record* record) {
  const Interface* interface = record->interface;
  const int *first = NULL, *second = NULL;
  if (!interface->method_table) return 0;
  ((int (*)(void*, const int**, const int**))interface->method_table)(record->solver.mem, &first,
                                                                      &second);
  if (first && interface->kind == KIND_MRISTEP)
    return first[interface->library->release < 702 ? 2 : 3];
  if (first && second) return *first < *second ? *first : *second;
  return first ? *first : second ? *second : 0;
}
