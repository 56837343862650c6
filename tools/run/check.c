/* Compares the libraries that a binary would load with and without ours on the loader's path. */
#include "check.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "guard/guard.h"
#include "loader.h"
#include "notes.h"

static int isSundials(const char* path) {
  return !strncmp(lastName(path), GUARD_LIBRARY, strlen(GUARD_LIBRARY));
}

static int buildOf(const char* library, Build* build) {
  char* folder = formatted("%.*s", (int)(lastName(library) - library - 1), library);
  int found = readBuild(folder, build);
  free(folder);
  return found;
}

/* Whether a library's file name, such as libsundials_cvode.so.6.4.1, shows another release. */
static int namedOtherwise(const char* library, const Build* ours) {
  const char *name = lastName(library), *suffix = strstr(name, ".so.");
  if (!suffix) return 0;
  char* link = formatted("%s/%.*s.so", ours->folder, (int)(suffix - name), name);
  char* own = realpath(link, NULL);
  char *longer = formatted("%s.", own ? lastName(own) : name), *shorter = formatted("%s.", name);
  int differs = strstr(longer, ".so.") && strncmp(longer, shorter, strlen(shorter)) != 0 &&
                strncmp(longer, shorter, strlen(longer)) != 0;
  free(link), free(own), free(longer), free(shorter);
  return differs;
}

/* Appends to a message what to do about a build that differs from ours. */
static void advise(char** message, const Build* theirs) {
  if (theirs->instrumented) {
    append(message, " That build has timers itself: start the program with "
                    "SUNTIMER_OUTPUT=run.json instead. Or build");
  } else {
    append(message, " Build");
  }
  char* command = makeCommand(theirs);
  append(message, " a matching suntimer in its source folder and use that one: %s", command);
  free(command);
}

/* Judges a library of the program's that ours would replace, or work beside. */
static Verdict judge(const Build* ours, const char* binary, const char* library) {
  Build theirs;
  char* message = NULL;
  if (buildOf(library, &theirs)) {
    char* different = differences(&theirs, ours);
    if (different) {
      message = formatted(REFUSAL "the instrumented libraries would corrupt the solve of %s. It "
                                  "uses a SUNDIALS with %s (see %s).",
                          binary, different, theirs.header);
      advise(&message, &theirs);
    }
    free(different);
  }
  if (!message && namedOtherwise(library, ours)) {
    message = formatted(REFUSAL "%s uses %s, which is of another release than the instrumented %s. "
                                "Build a matching suntimer in its source folder and use that one: "
                                "make install PREFIX=DIR SUNDIALS_SOURCE=path/to/that/release",
                        binary, library, ours->version);
  }
  if (message) {
    sayOnce(message);
    return REFUSED;
  }
  return ACCEPTED;
}

static void sayUncompared(const Build* ours, const char* library) {
  Build theirs;
  if (library && buildOf(library, &theirs)) return;
  sayOnce(
      formatted("no sundials_config.h to compare: %s%s. Results are right only if the program was "
                "built for release %s, %s precision, index size %d and MPI %s",
                library ? "none belongs to the libraries in " : "the program's own SUNDIALS is not",
                library ? theirs.folder : " on the loader's path", ours->version, ours->precision,
                ours->index_size, ours->mpi ? "on" : "off"));
}

/* Says why one of the program's libraries stays, unless it has timers of its own. */
static void sayKept(const Build* ours, const Library* library, int alone) {
  Build theirs;
  int known = buildOf(library->path, &theirs);
  if (known && theirs.instrumented) return;
  char* twin = formatted("%s/%s", ours->folder, lastName(library->name));
  char* message = NULL;
  if (!access(twin, F_OK) && !namedOtherwise(library->path, ours)) {
    message = formatted("the SUNDIALS in %s is not replaced: the program reaches it by a fixed run "
                        "path (DT_RPATH), by a full path, or by an LD_LIBRARY_PATH of its own",
                        theirs.folder);
  } else if (alone && known && strcmp(theirs.version, ours->version) != 0) {
    message = formatted("the SUNDIALS in %s is not replaced: it is another release, %s, than the "
                        "instrumented %s.",
                        theirs.folder, theirs.version, ours->version);
    advise(&message, &theirs);
  } else if (namedOtherwise(library->path, ours)) {
    message = formatted("the SUNDIALS in %s is not replaced: it is another release than the "
                        "instrumented %s",
                        theirs.folder, ours->version);
  }
  if (message) sayOnce(message);
  free(twin);
}

/* SUNDIALS' part of what a binary loads, the binary itself included. */
static Libraries sundialsOf(const char* binary, const char* also, const char* search) {
  Libraries all = librariesOf(binary, also, search);
  all.items = need(sunTimerGrow(all.items, all.count, sizeof(Library)));
  all.items[all.count++] = (Library){formatted("%s", binary), realpath(binary, NULL)};
  int kept = 0;
  for (int i = 0; i < all.count; i++) {
    Library library = all.items[i];
    if (isSundials(library.name)) {
      all.items[kept++] = library;
    } else {
      free(library.name), free(library.path);
    }
  }
  all.count = kept;
  return all;
}

Verdict checkLoad(const Build* ours, const char* binary, const char* also) {
  Libraries now = sundialsOf(binary, also, NULL), before = {0};
  Verdict verdict = now.count ? ACCEPTED : NO_SUNDIALS;
  int any_ours = 0, any_theirs = 0;
  for (int i = 0; i < now.count; i++) any_ours |= isOfBuild(now.items[i].path, ours);
  if (any_ours) {
    char* search = searchWithout(ours->folder);
    before = sundialsOf(binary, also, search);
    free(search);
  }

  /* What the program loaded before is either replaced by ours now, or mixed with it. */
  for (int i = 0; i < before.count && verdict != REFUSED; i++) {
    const char* path = before.items[i].path;
    any_theirs |= path != NULL;
    if (path && !isOfBuild(path, ours)) verdict = judge(ours, binary, path);
  }
  for (int i = 0; i < before.count && verdict != REFUSED; i++) {
    if (before.items[i].path) sayUncompared(ours, before.items[i].path);
  }
  if (any_ours && !any_theirs) sayUncompared(ours, NULL);
  for (int i = 0; i < now.count && verdict != REFUSED; i++) {
    const Library* library = &now.items[i];
    if (library->path && !isOfBuild(library->path, ours)) sayKept(ours, library, !any_ours);
  }
  freeLibraries(&now);
  freeLibraries(&before);
  return verdict;
}

int loadsInstrumented(const char* binary) {
  Libraries libraries = sundialsOf(binary, NULL, NULL);
  Build build;
  const char* path = libraries.count ? libraries.items[0].path : NULL;
  int instrumented = path && buildOf(path, &build) && build.instrumented;
  freeLibraries(&libraries);
  return instrumented;
}
