/* Compares the build of a program's SUNDIALS with ours. */
#include "judge.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "abi.h"
#include "audit/protocol.h"
#include "build.h"
#include "command.h"
#include "folder.h"
#include "launch/notes.h"
#include "mapped_file.h"
#include "measure.h"

#define NAME_OF(symbol) QUOTED(symbol)
#define QUOTED(word) #word

/* Whether an instrumented build can share the preload library's recorder. */
static int hasCurrentProbes(const Build* build) {
  static const char* const homes[] = {"core", "timer"}; /* from release 7, and before */
  int found = 0;
  for (size_t i = 0; i < sizeof homes / sizeof *homes && !found; i++) {
    char* path = formatted("%s/" SUNDIALS_LIBRARY "%s.so", build->folder, homes[i]);
    Bytes file;
    mapFile(path, &file);
    found = findText(&file, NULL, NAME_OF(SUNTimer_ProbeEnter)) != NULL;
    unmapFile(&file);
    free(path);
  }
  return found;
}

/* Whether a library's file name, such as libsundials_cvode.so.6.4.1, shows another release. */
static int isNamedOtherwise(const char* library, const Build* ours) {
  const char *name = lastName(library), *suffix = strstr(name, ".so.");
  if (!suffix) return 0;
  char* link = formatted("%s/%.*s.so", ours->folder, (int)(suffix - name), name);
  char* own = realpath(link, NULL);
  char *longer = formatted("%s.", own ? lastName(own) : name), *shorter = formatted("%s.", name);
  const int differs = strstr(longer, ".so.") && strncmp(longer, shorter, strlen(shorter)) != 0 &&
                      strncmp(longer, shorter, strlen(longer)) != 0;
  free(link), free(own), free(longer), free(shorter);
  return differs;
}

/* Why our libraries cannot stand in, newly allocated; or NULL. `ours` may be NULL. */
static char* findObstacle(const char* library, const Build* theirs, const Build* ours) {
  if (!theirs->precision) return formatted("has no header, and cannot be examined");
  char* different = ours ? differences(theirs, ours) : NULL;
  if (ours && !different) {
    if (!isNamedOtherwise(library, ours)) return NULL;
    return formatted("is of another release than %s, by the name %s", ours->version,
                     lastName(library));
  }
  char* command = makeCommand(theirs);
  char* obstacle = formatted("has %s. For a matching suntimer, run in its source folder: %s",
                             ours ? different : "no patched twin in this installation", command);
  free(command);
  free(different);
  return obstacle;
}

static Verdict judgeLibrary(const char* library, const Build* ours) {
  Build theirs;
  char* folder = formatted("%.*s", (int)(lastName(library) - library - 1), library);
  if (!readBuild(folder, &theirs)) measureBuild(library, ours, &theirs);
  free(folder);
  if (theirs.instrumented && hasCurrentProbes(&theirs)) return VERDICT_KEEP;

  char* obstacle = findObstacle(library, &theirs, ours);
  if (!obstacle) return VERDICT_REPLACE;
  const char* probes = getenv("SUNTIMER_PROBES");
  const int refuses = !theirs.instrumented && probes && !strcmp(probes, "patched");
  if (theirs.instrumented) {
    addNote("note",
            "the SUNDIALS in %s is from another suntimer, so the program's own timers and "
            "queries are kept apart from its solvers; install it again",
            theirs.folder);
  }
  if (refuses) {
    addNote("refused", "only --probes preloaded or auto can time the SUNDIALS in %s, which %s",
            theirs.folder, obstacle);
  }
  free(obstacle);
  return refuses ? VERDICT_REFUSE : VERDICT_KEEP;
}

/* The program could not start without ours. */
static Verdict judgeAbsence(const Build* ours) {
  if (!ours) return VERDICT_KEEP;
  addNote("note",
          "the program's own SUNDIALS is not on the loader's path, so it gets the patched one. "
          "Results are right only if it was built for release %s, %s precision, index size %d and "
          "MPI %s",
          ours->version, ours->precision, ours->index_size, ours->mpi ? "on" : "off");
  return VERDICT_REPLACE;
}

int answerAudit(const char* library, const char* descriptor) {
  Build own;
  const Build* ours = readOwnBuild(&own) ? &own : NULL;
  char* real = strchr(library, '/') ? need(realpath(library, NULL)) : NULL;
  const char answer = (char)(real ? judgeLibrary(real, ours) : judgeAbsence(ours));
  free(real);
  return write((int)strtol(descriptor, NULL, 10), &answer, 1) == 1 ? EXIT_OK : EXIT_USAGE;
}
