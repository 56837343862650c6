/* Copies and changes an environment, and leaves this process's own alone. */
#include "environment.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"

/* Takes an allocated NAME=value, which replaces an entry of that name. */
static void putEntry(Texts* environment, char* entry) {
  const size_t length = strcspn(entry, "=") + 1;
  for (int i = 0; i < environment->count; i++) {
    if (strncmp(environment->items[i], entry, length) != 0) continue;
    free(environment->items[i]);
    environment->items[i] = entry;
    return;
  }
  addText(environment, entry);
}

Texts copyEnvironment(const char* const* settings) {
  Texts copy = {0};
  for (char** entry = environ; *entry; entry++) addText(&copy, formatted("%s", *entry));
  for (; settings && *settings; settings++) putEntry(&copy, formatted("%s", *settings));
  return copy;
}

void setVariable(Texts* environment, const char* name, const char* value) {
  putEntry(environment, formatted("%s=%s", name, value));
}

void setList(Texts* environment, const char* name, const char* first, const char* second) {
  const char* colon = first && *first && second && *second ? ":" : "";
  putEntry(environment,
           formatted("%s=%s%s%s", name, first ? first : "", colon, second ? second : ""));
}
