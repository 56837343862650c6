/* The loader's variables for a run. audit/audit.c describes what then happens in each process. */
#include "probes.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <gnu/libc-version.h>
#endif

#include "audit/protocol.h"
#include "build.h"
#include "command.h"
#include "launch/notes.h"
#include "launch/run_folder.h"

#define LOADER_FOLDER "libexec/suntimer"

/* Before 2.35, any audit library slows each call between libraries, and so distorts the times. */
static int isAuditingFree(void) {
#ifdef __GLIBC__
  return strverscmp(gnu_get_libc_version(), "2.35") >= 0;
#else
  return 0;
#endif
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

/* The loader puts its own kind of processor for $PLATFORM, so a 32-bit one finds other files. */
static char* libraryIn(const char* libraries, const char* name) {
  char* other = formatted("%s/i686", libraries);
  const char* platform = access(other, F_OK) == 0 ? "$PLATFORM" : "native";
  free(other);
  return formatted("%s/%s/%s", libraries, platform, name);
}

/* Inside another run, the library is there already. */
static void addLibrary(Environment* environment, const char* variable, const char* libraries,
                       const char* name) {
  const char* list = getenv(variable);
  char* path = libraryIn(libraries, name);
  if (!list || !strstr(list, name)) appendToVariable(environment, variable, path);
  free(path);
}

static void addAuditing(const char* libraries, const Build* ours, Environment* environment) {
  char* command = realpath("/proc/self/exe", NULL);
  char* tunable = formatted(TLS_TUNABLE "%d", TLS_DEFAULT + TLS_ALLOWANCE);
  addLibrary(environment, "LD_AUDIT", libraries, "libsuntimer_audit.so");
  setVariable(environment, AUDIT_COMMAND, command ? command : "");
  setVariable(environment, AUDIT_LIBRARIES, ours ? ours->folder : "");
  prependToVariable(environment, "GLIBC_TUNABLES", tunable);
  /* With any audit library, the clean-up that Valgrind asks of glibc frees what malloc never gave.
   */
  const char* others = getenv("VALGRIND_OPTS");
  char* valgrind = formatted("--run-libc-freeres=no %s", others ? others : "");
  setVariable(environment, "VALGRIND_OPTS", valgrind);
  free(valgrind);
  free(tunable);
  free(command);
}

static void choosePatched(Probes probes, const char* libraries, Environment* environment) {
  Build ours;
  const int has_patched = readOwnBuild(&ours);
  if (probes == PROBES_AUTO && has_patched && !isAuditingFree()) {
    showNote("no library is replaced, since before glibc 2.35 that slows every call between "
             "libraries; --probes patched does it all the same");
  } else if (probes == PROBES_PATCHED || (probes == PROBES_AUTO && has_patched)) {
    addAuditing(libraries, has_patched ? &ours : NULL, environment);
  }
}

static int goWithout(Probes probes) {
  static const char cause[] = "this suntimer has no preload library in " LOADER_FOLDER
                              ", so it times only a program that links an instrumented SUNDIALS";
  if (probes == PROBES_PRELOADED) return complain("%s", cause);
  showNote(cause);
  return EXIT_OK;
}

int addProbes(Probes probes, const char* folder, Environment* environment, char** link_folder) {
  setVariable(environment, "SUNTIMER_PROBES", probesName(probes));
  if (getenv(AUDIT_COMMAND)) setVariable(environment, AUDIT_COMMAND, ""); /* of an outer run */
  char* preload = ownFile(LOADER_FOLDER "/native/libsuntimer_preload.so");
  if (!preload) return goWithout(probes);
  char* own = need(ownFile(LOADER_FOLDER));
  char* libraries = plainPathOf(own, folder, link_folder);
  const int status = libraries ? EXIT_OK : EXIT_USAGE;
  if (libraries) {
    addLibrary(environment, "LD_PRELOAD", libraries, "libsuntimer_preload.so");
    /* GCC's AddressSanitizer wants to be the first library, lest another replace malloc. */
    prependToVariable(environment, "ASAN_OPTIONS", "verify_asan_link_order=0");
    choosePatched(probes, libraries, environment);
  }
  free(libraries);
  free(own);
  free(preload);
  return status;
}
