/* Asks the dynamic loader which libraries a binary would load. */
#include "libraries.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <dlfcn.h>
#include <sys/auxv.h>
#endif

#include "command.h"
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

Libraries librariesOf(const char* binary) {
  Libraries libraries = {0};
  const char* argv[] = {ownLoader(), binary, NULL};
  if (!argv[0]) return libraries;
  const char* settings[] = {"LD_TRACE_LOADED_OBJECTS=1", "LD_PRELOAD=", NULL};
  Tool tool = {.argv = argv, .settings = settings};
  runTool(&tool);
  for (char *rest = tool.output, *line; (line = strsep(&rest, "\n"));) addLibrary(&libraries, line);
  freeTool(&tool);
  return libraries;
}

void freeLibraries(Libraries* libraries) {
  for (int i = 0; i < libraries->count; i++) {
    free(libraries->items[i].name);
    free(libraries->items[i].path);
  }
  free(libraries->items);
}
