/* Finds the preload library that was installed with the command, and names it to the loader. */
#include "probes.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"
#include "notes.h"
#include "run_folder.h"

#define LOADER_FOLDER "libexec/suntimer"
#define PRELOAD_LIBRARY "libsuntimer_preload.so"

/* A file that was installed with this command, as a newly allocated real path; or NULL. */
static char* ownFile(const char* relative) {
  char* program = realpath("/proc/self/exe", NULL);
  if (!program) return NULL;
  const char* prefix = dirname(dirname(program));
  /* In the build folder, probes.cmake lays out a prefix. */
  char* found = realpath(PATH("%s/tools/run-prefix/%s", prefix, relative), NULL);
  if (!found) found = realpath(PATH("%s/%s", prefix, relative), NULL);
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
  const char* platform = access(PATH("%s/i686", libraries), F_OK) == 0 ? "$PLATFORM" : "native";
  setList(environment, "LD_PRELOAD", list, PATH("%s/%s/" PRELOAD_LIBRARY, libraries, platform));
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
