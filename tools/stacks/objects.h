/* The programs and libraries that samples lay in, with their symbols and debug information. Each is
 * opened when it is first seen, since a program may delete it, and is read only at the end. */
#ifndef SUNTIMER_STACKS_OBJECTS_H
#define SUNTIMER_STACKS_OBJECTS_H

#include <stdint.h>

typedef struct Object Object;

typedef struct {
  Object** items;
  int count;
} Objects;

/* A place in the code, the same in all processes. */
typedef struct {
  Object* object;
  uint64_t offset; /* from the start of the object in memory */
} Address;

typedef struct {
  const char* file; /* NULL if unknown */
  int line;
} SourceLine;

/* The object of a file, added if it is new. For code without a file, `path` is "[WHAT]". */
Object* findObject(Objects* objects, const char* path);
void freeObjects(Objects* objects);

/* The last part of its path. */
const char* objectName(const Object* object);

/* Whether it has a function whose symbol `accepts` takes. */
int objectHasSymbol(Object* object, int (*accepts)(const char* symbol));

/* The texts of these last as long as the object. The first is NULL where there is no symbol. */
const char* symbolAt(Address address);
SourceLine sourceLineAt(Address address);

/* Gives the symbols of the functions that are inlined at an address, the innermost first, and
 * returns how many. Those from a folder `include`, such as C++'s own, are left out. */
int inlinedAt(Address address, const char** symbols, int capacity);

#endif
