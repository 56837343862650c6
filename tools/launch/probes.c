/* Finds the preload library that was installed with the command, and names it to the loader. */
#include "probes.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "notes.h"
#include "run_folder.h"
#include "texts.h"

#define LOADER_FOLDER "libexec/suntimer"
#define PRELOAD_LIBRARY "libsuntimer_preload.so"

/* A file that was installed with this command, as a newly allocated real path; or NULL. */
static char* ownFile(const char* relative) {
  char *program = realpath("/proc/self/exe", NULL), *found = NULL;
  if (!program) return NULL;
  const char* prefix = dirname(dirname(program));
  /* In the build folder, probes.cmake lays out a prefix. */
  static const char* const places[] = {"tools/run-prefix/", ""};
  for (size_t i = 0; i < sizeof places / sizeof *places && !found; i++) {
    char* path = formatted("%s/%s%s", prefix, places[i], relative);
    found = realpath(path, NULL);
    free(path);
  }
  free(program);
  return found;
}

/* The loader splits its lists at spaces and colons, and knows no quotes. */
static int isPlainPath(const char* path) { return !strpbrk(path, " :$"); }

/* A link stands for a prefix that the loader cannot take: in the run's folder if that will do. */
static char* plainPathOf(const char* libraries, const char* folder, char** link_folder) {
  if (isPlainPath(libraries)) return formatted("%s", libraries);
  if (!isPlainPath(folder)) {
    *link_folder = makeRunFolder("/tmp");
    if (!*link_folder) return NULL;
  }
  char* link = formatted("%s/loader", *link_folder ? *link_folder : folder);
  if (symlink(libraries, link) == 0) return link;
  complain("%s: cannot make this link, which a prefix with a space, : or $ needs: %s", link,
           strerror(errno));
  free(link);
  return NULL;
}

static void addPreloadLibrary(Texts* environment, const char* libraries) {
  const char* list = getenv("LD_PRELOAD");
  if (list && strstr(list, PRELOAD_LIBRARY)) return; /* inside another run */
  /* The loader puts its own kind of processor for $PLATFORM, so a 32-bit one finds another file. */
  char* other = formatted("%s/i686", libraries);
  const char* platform = access(other, F_OK) == 0 ? "$PLATFORM" : "native";
  char* path = formatted("%s/%s/" PRELOAD_LIBRARY, libraries, platform);
  setList(environment, "LD_PRELOAD", list, path);
  free(path);
  free(other);
}

static int goWithout(Probes probes) {
  static const char cause[] = "this suntimer has no preload library in " LOADER_FOLDER
                              ", so it times only a program that links an instrumented SUNDIALS";
  if (probes == PROBES_PRELOADED) return complain("%s", cause);
  showNote(cause);
  return EXIT_OK;
}

int addProbes(Probes probes, const char* folder, Texts* environment, char** link_folder) {
  setVariable(environment, "SUNTIMER_PROBES", probesName(probes));
  char* preload = ownFile(LOADER_FOLDER "/native/" PRELOAD_LIBRARY);
  if (!preload) return goWithout(probes);
  char* own = need(ownFile(LOADER_FOLDER));
  char* libraries = plainPathOf(own, folder, link_folder);
  const int status = libraries ? EXIT_OK : EXIT_USAGE;
  if (libraries) {
    addPreloadLibrary(environment, libraries);
    /* GCC's AddressSanitizer wants to be the first library, lest another replace malloc. */
    setList(environment, "ASAN_OPTIONS", "verify_asan_link_order=0", getenv("ASAN_OPTIONS"));
  }
  free(libraries);
  free(own);
  free(preload);
  return status;
}
