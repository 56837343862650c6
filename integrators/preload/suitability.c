#include "suitability.h"

#include <stdlib.h>
#include <string.h>

#include "abi.h"
#include "preload/process/notes.h"
#include "sundials/releases.h"

#define TEXT_OF(x) #x
#define TEXT(x) TEXT_OF(x)

/* Builds that differ in any of these settings share their libraries' names, but not their types. */
static void noteHowToInstrument(NoteKind kind, const char* cause, const Library* library) {
  const sunTimerBuild* build = &library->build;
  int has_mpi = 0;
  for (int i = 0; i < library->scope_count; i++)
    has_mpi |= objectImports(&library->scope[i], "MPI_Comm_dup");
  const char* precision = build->real_bytes == sizeof(float)    ? "single"
                          : build->real_bytes == sizeof(double) ? "double"
                                                                : "extended";
  preloadNote(
      kind,
      "%s is built in %s precision %s. To build an instrumented one like it, run in suntimer's "
      "source folder: make install PREFIX=$HOME/suntimer-%s SUNDIALS_VERSION=%s "
      "CMAKE_ARGS='-DSUNDIALS_PRECISION=%s -DSUNDIALS_INDEX_SIZE=%d -DENABLE_MPI=%s'. Then "
      "link the program with that; or, unless it has a DT_RPATH, set "
      "LD_LIBRARY_PATH=$HOME/suntimer-%s/lib for it",
      libraryPath(library), precision, cause, build->version, build->version, precision,
      8 * build->index_bytes, has_mpi ? "ON" : "OFF", build->version);
}

static void refuseIfPatchesAreDemanded(const Library* library) {
  const char* demanded = getenv("SUNTIMER_PROBES");
  if (!demanded || strcmp(demanded, "patched") != 0) return;
  if (library->build.real_bytes) {
    noteHowToInstrument(NOTE_REFUSED, "and lacks the patches that --probes patched demands",
                        library);
  } else {
    preloadNote(NOTE_REFUSED,
                "%s lacks the patches that --probes patched demands. Link the program "
                "with an instrumented SUNDIALS, of release 6.0 or later",
                libraryPath(library));
  }
  endRefusedProcess();
}

static void explainUnsupported(const Library* library) {
  const char* path = libraryPath(library);
  const int release = library->build.release;
  if (library->build.real_bytes) {
    noteHowToInstrument(NOTE_UNRECORDED, "and preloaded probes need double", library);
  } else if (release && release < SUNTIMER_OLDEST_RELEASE) {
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
}

int judgeLibrary(const Library* library) {
  const int is_supported = library->build.real_bytes == sizeof(double);
  if (library->probe && strcmp(library->probe, TEXT(SUNTimer_ProbeOpen)) != 0) {
    preloadNote(
        NOTE_REMARK,
        "%s is instrumented by another release of suntimer, so the program's own timers and "
        "queries are kept apart from its solvers; install it again",
        libraryPath(library));
  }
  if (library->probe || !libraryHasPackage(library)) return is_supported;
  if (library->build.release) refuseIfPatchesAreDemanded(library);
  if (!is_supported) explainUnsupported(library);
  return is_supported;
}
