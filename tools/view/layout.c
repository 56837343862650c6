/* Finds the folders that compilers, MPI and their like must write to. */
#include "layout.h"

#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "folder.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

void addCommonFolders(Layout* layout) {
  static const char* const temporary_variables[] = {"TMPDIR", "TMP", "TEMP"};
  static const char* const shared_variables[] = {"XDG_CACHE_HOME", "XDG_RUNTIME_DIR", "CCACHE_DIR",
                                                 "NUMBA_CACHE_DIR", "CUDA_CACHE_PATH"};
  static const char* const caches_at_home[] = {".cache", ".ccache", ".nv"};
  addPath(&layout->temporary, "/tmp");
  addPath(&layout->temporary, "/var/tmp");
  for (size_t i = 0; i < COUNT(temporary_variables); i++)
    addPath(&layout->temporary, getenv(temporary_variables[i]));

  addPath(&layout->shared, "/dev");
  addPath(&layout->shared, "/dev/shm");
  addPath(&layout->shared, "/proc");
  for (size_t i = 0; i < COUNT(shared_variables); i++)
    addPath(&layout->shared, getenv(shared_variables[i]));
  const char* home = getenv("HOME");
  for (size_t i = 0; home && i < COUNT(caches_at_home); i++)
    addPath(&layout->shared, PATH("%s/%s", home, caches_at_home[i]));
}

void addNamedFiles(Layout* layout, char* const* argv) {
  char* program = findProgram(*argv);
  addPath(&layout->named, program);
  free(program);
  for (; *argv; argv++) {
    char* parts = formatted("%s", *argv);
    char* rest = parts;
    for (const char* part = *argv; part; part = strsep(&rest, "= \t\n;&|()<>'\"")) {
      char* existing = strchr(part, '/') ? nearestExisting(part) : NULL;
      addPath(&layout->named, existing);
      free(existing);
    }
    free(parts);
  }
}
