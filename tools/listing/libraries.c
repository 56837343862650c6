/* Asks the dynamic loader which libraries a binary would load. */
#include "libraries.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

#include "tool.h"

/* Reads "\tNAME => PATH (0x...)". Other lines name no library that was searched for and found. */
static void addLibrary(Texts* libraries, char* line) {
  char *arrow = strstr(line, " => "), *address = strrchr(line, '(');
  if (!arrow || *line != '\t' || !address || address <= arrow + 4) return;
  address[-1] = '\0';
  char* path = realpath(arrow + 4, NULL);
  if (path) addText(libraries, path);
}

Texts librariesOf(const char* binary) {
  Texts libraries = {0};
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
