/* Asks the dynamic loader which libraries a binary would load. */
#include "loader.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <dlfcn.h>
#include <sys/auxv.h>
#endif

#include "command.h"
#include "folder.h"
#include "tool.h"

/* The loader that started this process, or NULL. */
static const char* ownLoader(void) {
#ifdef __GLIBC__
  Dl_info loader;
  if (dladdr((void*)getauxval(AT_BASE), &loader)) return loader.dli_fname;
#endif
  return NULL;
}

/* Reads "\tNAME => PATH (0x...)" or "\tNAME => not found". Other lines name no searched library. */
static void addLibrary(Libraries* libraries, char* line) {
  char *arrow = strstr(line, " => "), *address = strrchr(line, '(');
  if (!arrow || *line != '\t') return;
  libraries->items = need(sunTimerGrow(libraries->items, libraries->count, sizeof(Library)));
  Library* library = &libraries->items[libraries->count++];
  library->name = formatted("%.*s", (int)(arrow - line - 1), line + 1);
  if (address && address > arrow + 4) {
    address[-1] = '\0';
    library->path = realpath(arrow + 4, NULL);
  }
}

Libraries librariesOf(const char* binary, const char* also, const char* search) {
  Libraries libraries = {0};
  const char* argv[] = {ownLoader(), binary, NULL};
  if (!argv[0]) return libraries;
  char* preload = formatted("LD_PRELOAD=%s", also ? also : "");
  char* path = search ? formatted("LD_LIBRARY_PATH=%s", search) : NULL;
  const char* settings[] = {"LD_TRACE_LOADED_OBJECTS=1", "LD_AUDIT=", preload, path, NULL};
  Tool tool = {.argv = argv, .settings = settings};
  runTool(&tool);
  for (char *rest = tool.output, *line; (line = strsep(&rest, "\n"));) addLibrary(&libraries, line);
  freeTool(&tool);
  free(preload);
  free(path);
  return libraries;
}

void freeLibraries(Libraries* libraries) {
  for (int i = 0; i < libraries->count; i++) {
    free(libraries->items[i].name);
    free(libraries->items[i].path);
  }
  free(libraries->items);
}

static char* executable(const char* path) {
  return access(path, X_OK) || isFolder(path) ? NULL : realpath(path, NULL);
}

char* findProgram(const char* word) {
  const char* folder = getenv("PATH");
  if (strchr(word, '/') || !folder) return executable(word);
  for (;; folder++) {
    int length = (int)strcspn(folder, ":");
    char* candidate = formatted("%.*s%s%s", length, folder, length ? "/" : "", word);
    char* found = executable(candidate);
    free(candidate);
    folder += length;
    if (found || !*folder) return found;
  }
}

const char* lastName(const char* path) {
  const char* slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

void prependSearch(const char* folder) {
  const char* rest = getenv("LD_LIBRARY_PATH");
  char* search = rest && *rest ? formatted("%s:%s", folder, rest) : formatted("%s", folder);
  setenv("LD_LIBRARY_PATH", search, 1);
  free(search);
}

char* searchWithout(const char* folder) {
  const char* current = getenv("LD_LIBRARY_PATH");
  char *copy = formatted("%s", current ? current : ""), *former = NULL;
  int removed = 0;
  for (char *rest = copy, *entry; (entry = strsep(&rest, ":"));) {
    if (!removed && !strcmp(entry, folder)) {
      removed = 1;
    } else {
      append(&former, "%s%s", former ? ":" : "", entry);
    }
  }
  free(copy);
  return former ? former : formatted("%s", "");
}
