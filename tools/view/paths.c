/* Keeps lists of real paths. */
#include "paths.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"

void addPath(Paths* paths, const char* path) {
  char* real = path ? realpath(path, NULL) : NULL;
  if (!real || hasText(paths, real)) {
    free(real);
    return;
  }
  addText(paths, real);
  qsort(paths->items, (size_t)paths->count, sizeof real, compareTexts);
}

int liesIn(const char* path, const char* folder) {
  const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
  return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/');
}

int liesInAny(const char* path, const Paths* folders) {
  for (int i = 0; i < folders->count; i++) {
    if (liesIn(path, folders->items[i])) return 1;
  }
  return 0;
}

int holdsAny(const char* folder, const Paths* paths) {
  for (int i = 0; i < paths->count; i++) {
    if (liesIn(paths->items[i], folder)) return 1;
  }
  return 0;
}

char* nearestExisting(const char* path) {
  char* real = realpath(path, NULL);
  if (real) return real;
  char* copy = formatted("%s", path);
  const char* folder = dirname(copy);
  real = strcmp(folder, path) == 0 ? formatted("/") : nearestExisting(folder);
  free(copy);
  return real;
}
