/* Gives each configuration a name that no other has. */
#include "run_names.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "folder.h"
#include "write/write.h"

/* The last part of the path, without the extension of a run file. */
static char* shortName(const char* path) {
  const char* slash = strrchr(path, '/');
  const char* name = slash && slash[1] ? slash + 1 : path;
  int length = (int)strlen(name);
  if (length > 5 && sunTimerHasExtension(name, ".json") && !isFolder(path)) length -= 5;
  return formatted("%.*s", length, name);
}

/* Adds to the count of a name, and returns the new count. */
static int countName(json_t* counts, const char* name, int more) {
  int count = (int)json_integer_value(json_object_get(counts, name)) + more;
  json_object_set_new_nocheck(counts, name, json_integer(count));
  return count;
}

void nameConfigurations(Runs* runs) {
  json_t *names = need(json_object()), *paths = need(json_object());
  Repeats* end = runs->configurations + runs->count;
  for (Repeats* repeats = runs->configurations; repeats < end; repeats++) {
    repeats->name = shortName(repeats->path);
    countName(names, repeats->name, 1);
  }
  for (Repeats* repeats = runs->configurations; repeats < end; repeats++) {
    if (countName(names, repeats->name, 0) == 1) continue;
    free(repeats->name);
    repeats->name = formatted("%s", repeats->path);
    int count = countName(paths, repeats->path, 1);
    if (count > 1) append(&repeats->name, " (%d)", count);
  }
  json_decref(names);
  json_decref(paths);
}
