/* Wraps SUNDIALS' libraries as they are loaded, or says why not.
 *
 * The C runtime's start-up code in every object calls __gmon_start__, if there is one, before the
 * object's constructors. By then all that is loaded with it has been relocated, and the loader lets
 * no other thread load or unload. */
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "loader/census.h"
#include "loader/redirect.h"
#include "preload/process/notes.h"
#include "preload/process/tally.h"
#include "process/process.h"
#include "suitability.h"
#include "sundials/call/layouts.h"
#include "sundials/call/operations.h"
#include "wrappers.h"

/* Takes the library over. */
static void wrapLibrary(Library* library) {
  const char* path = libraryPath(library);
  planWrappers(library);
  const char* obstacle = redirectLibrary(library);
  if (obstacle) preloadNote(NOTE_REMARK, "%s is not timed: %s", path, obstacle);
}

static void examine(const Object* object) {
  sunTimerLayoutsLearn(objectFunction, object);
  sunTimerOperationsLearn(objectFunction, object);
  Library* library = isRedirected(object) ? NULL : libraryRecognize(object);
  if (library && judgeLibrary(library)) {
    if (libraryHasPackage(library)) tallyAdd(TALLY_LIBRARIES);
    wrapLibrary(library);
    sunTimerProcessIsTimed();
  } else {
    free(library);
  }
  Library* klu = libraryOfKlu(object);
  if (klu) wrapLibrary(klu);
}

static void examineNewObjects(void) {
  static int is_running;
  int have_gone = 0;
  /* An object that does not need the C library may start before it. */
  if (is_running || !environ || !censusTake(&have_gone)) return;
  const int saved = errno;
  is_running = 1;
  if (have_gone) redirectForgetUnloaded();
  visitNewObjects(examine);
  is_running = 0;
  errno = saved;
}

__attribute__((visibility("default"))) void __gmon_start__(void) { examineNewObjects(); }

/* A program that is built for gprof has a __gmon_start__ of its own, which comes first. */
__attribute__((constructor)) static void start(void) { examineNewObjects(); }
