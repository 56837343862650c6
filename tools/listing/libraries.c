/* Asks the dynamic loader which libraries a binary would load. */
#include "libraries.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

#include "command.h"
#include "tool.h"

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
  Dl_info loader; /* the one that started this process */
  if (!dladdr((void*)getauxval(AT_BASE), &loader) || !loader.dli_fname) return libraries;
  const char* argv[] = {loader.dli_fname, binary, NULL};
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
