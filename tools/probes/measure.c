/* No function tells the precision or the index size, but two allocate arrays of those types. */
#include "measure.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "command.h"
#include "folder.h"

enum { ELEMENTS = 1024 }; /* so many that malloc's rounding does not show */

/* A library may leave it to the program's run path to find the core beside it. */
static void* load(const char* library, const char* folder) {
  void* handle = dlopen(library, RTLD_LAZY);
  char** paths = handle ? NULL : listFolder(folder);
  for (char** path = paths; path && *path && !handle; path++) {
    if (strstr(lastName(*path), "libsundials_core.so.") && dlopen(*path, RTLD_LAZY))
      handle = dlopen(library, RTLD_LAZY);
  }
  freeList(paths);
  return handle;
}

/* The bytes of an element in the arrays that this function allocates, or 0. */
static size_t elementSize(void* handle, const char* function) {
  size_t size = 0;
#ifdef __GLIBC__
  void* (*allocate)(long) = NULL; /* a register holds an index of either size */
  *(void**)&allocate = dlsym(handle, function);
  void* array = allocate ? allocate(ELEMENTS) : NULL;
  size = malloc_usable_size(array) / ELEMENTS;
  free(array);
#endif
  return size;
}

void measureBuild(const char* library, const Build* ours, Build* build) {
  void* handle = load(library, build->folder);
  int (*get_version)(char*, int) = NULL;
  if (handle) *(void**)&get_version = dlsym(handle, "SUNDIALSGetVersion");
  if (!get_version || get_version(build->version, sizeof build->version) != 0) return;
  const size_t real_size = elementSize(handle, "SUNDlsMat_newRealArray");
  build->index_size = 8 * (int)elementSize(handle, "SUNDlsMat_newIndexArray");
  if (!real_size || !build->index_size) return;
  build->precision = real_size == sizeof(float)    ? "single"
                     : real_size == sizeof(double) ? "double"
                                                   : "extended";
  /* From release 7 the core links MPI. Before, a context took no communicator of MPI's type. */
  const int shows_mpi = strtol(build->version, NULL, 10) >= 7;
  build->mpi = shows_mpi ? dlsym(handle, "MPI_Init") != NULL : ours && ours->mpi;
}
