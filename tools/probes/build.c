/* Finds and reads the sundials_config.h that belongs to a folder of libraries. */
#include "build.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "folder.h"

static void readDefinition(const char* line, Build* build) {
  char name[64], value[sizeof build->version] = "";
  if (sscanf(line, " # define SUNDIALS_%63s %31s", name, value) < 1) return;
  if (!strcmp(name, "VERSION")) sscanf(value, "\"%31[0-9A-Za-z.+-]", build->version);
  if (!strcmp(name, "SINGLE_PRECISION")) build->precision = "single";
  if (!strcmp(name, "DOUBLE_PRECISION")) build->precision = "double";
  if (!strcmp(name, "EXTENDED_PRECISION")) build->precision = "extended";
  if (!strcmp(name, "INT32_T")) build->index_size = 32;
  if (!strcmp(name, "INT64_T")) build->index_size = 64;
  if (!strcmp(name, "MPI_ENABLED")) build->mpi = *value != '0';
  if (!strcmp(name, "USE_INSTRUMENTATION")) build->instrumented = 1;
}

static int readHeader(const char* prefix, Build* build) {
  char *path = formatted("%s/include/sundials/sundials_config.h", prefix), *line = NULL;
  size_t capacity = 0;
  FILE* file = fopen(path, "r");
  while (file && getline(&line, &capacity, file) > 0) readDefinition(line, build);
  int complete = *build->version && build->precision && build->index_size;
  if (!complete) build->precision = NULL;
  if (file) fclose(file);
  free(line);
  free(path);
  return complete;
}

static void goUp(char* path) {
  char* slash = strrchr(path, '/');
  if (slash) *slash = '\0';
}

int readBuild(const char* folder, Build* build) {
  *build = (Build){0};
  snprintf(build->folder, sizeof build->folder, "%s", folder);
  char* prefix = formatted("%s", folder);
  /* A header further away may be another build's: PREFIX/lib, PREFIX/lib/TRIPLET, and in SUNDIALS'
   * build folder src/cvode or src/nvector/serial. */
  int found = 0;
  for (int level = 0; level < 3 && !found; level++) {
    const char* name = lastName(prefix);
    int holds_libraries = (level < 2 && (!strcmp(name, "lib") || !strcmp(name, "lib64"))) ||
                          (level > 0 && !strcmp(name, "src"));
    goUp(prefix);
    found = holds_libraries && readHeader(prefix, build);
  }
  free(prefix);
  return found;
}

char* ownFile(const char* relative) {
  char *prefix = realpath("/proc/self/exe", NULL), *found = NULL;
  if (!prefix) return NULL;
  goUp(prefix);
  goUp(prefix);
  /* In the build folder, probes.cmake lays out a prefix. */
  static const char* const places[] = {"tools/run-prefix/", ""};
  for (size_t i = 0; i < sizeof places / sizeof *places && !found; i++) {
    char* path = formatted("%s/%s%s", prefix, places[i], relative);
    found = realpath(path, NULL);
    free(path);
  }
  free(prefix);
  return found;
}

int readOwnBuild(Build* build) {
  char* folder = SUNTIMER_HAS_SUNDIALS ? ownFile("lib") : NULL; /* not an earlier installation's */
  const int found = folder && readBuild(folder, build);
  free(folder);
  return found && build->instrumented;
}

char* differences(const Build* theirs, const Build* ours) {
  char* text = NULL;
  if (strcmp(theirs->version, ours->version) != 0) {
    append(&text, "release %s, not %s", theirs->version, ours->version);
  }
  if (strcmp(theirs->precision, ours->precision) != 0) {
    append(&text, "%s%s precision, not %s", text ? "; " : "", theirs->precision, ours->precision);
  }
  if (theirs->index_size != ours->index_size) {
    append(&text, "%sindex size %d, not %d", text ? "; " : "", theirs->index_size,
           ours->index_size);
  }
  if (theirs->mpi != ours->mpi) {
    append(&text, "%sMPI %s", text ? "; " : "", theirs->mpi ? "on, not off" : "off, not on");
  }
  return text;
}

char* makeCommand(const Build* build) {
  return formatted("make install PREFIX=$HOME/suntimer-%s SUNDIALS_VERSION=%s "
                   "CMAKE_ARGS='-DSUNDIALS_PRECISION=%s -DSUNDIALS_INDEX_SIZE=%d -DENABLE_MPI=%s'",
                   build->version, build->version, build->precision, build->index_size,
                   build->mpi ? "ON" : "OFF");
}
