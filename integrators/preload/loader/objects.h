/* Reads and changes the dynamic tables of loaded ELF objects.
 *
 * Nothing here calls dlopen or dlsym. They would run initializers out of turn, keep a library from
 * being unloaded, and change what dlerror tells the program. */
#ifndef SUNTIMER_PRELOAD_OBJECTS_H
#define SUNTIMER_PRELOAD_OBJECTS_H

#include <link.h>
#include <stdint.h>

#include "sundials/call/types.h"

typedef ElfW(Sym) Symbol;

typedef struct {
  const ElfW(Rela) * items;
  size_t count;
} Relocations;

/* Valid while the object stays loaded. */
typedef struct {
  const char* path; /* empty for the program */
  const char* soname;
  uintptr_t base;
  const ElfW(Phdr) * segments;
  int segment_count;
  const ElfW(Dyn) * dynamic;
  Symbol* symbols;
  const char* strings;
  const uint32_t *gnu_hash, *sysv_hash;
  Relocations relocations[2]; /* of data and of the call table */
} Object;

/* Returns false for an object with no symbols. */
int objectRead(const struct dl_phdr_info* info, Object* object);

/* Reads the loaded object that a DT_NEEDED entry stands for. Returns false if there is none. */
int objectNamed(const char* needed, Object* object);

/* The function of this name that the object defines, or NULL. The second is a sunTimerFinder. */
Symbol* objectSymbol(const Object* object, const char* name);
sunTimerCallback objectFunction(const void* object, const char* name);

static inline sunTimerCallback symbolAddress(const Object* object, const Symbol* symbol) {
  return (sunTimerCallback)(object->base + symbol->st_value);
}

size_t objectSymbolCount(const Object* object);

/* Whether the object leaves it to the loader to say where its calls of this function go. */
int objectImports(const Object* object, const char* name);

/* One function that is to give way to another. */
typedef struct {
  Symbol* symbol;
  sunTimerCallback from, to;
} Redirection;

/* Has the loader give each `to` from now on, for lazy calls, later objects and dlsym alike. All the
 * symbols are the object's. Returns false, with nothing changed, if its table cannot be written. */
int objectRedirect(const Object* object, const Redirection* items, int count);

/* Puts each `to` where the loader has already written its `from` into the object. */
void objectRebind(const Object* object, const Redirection* items, int count);

#endif
