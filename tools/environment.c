/* Copies and changes an environment, and leaves this process's own alone. */
#include "environment.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"

/* Takes an allocated NAME=value, which replaces an entry of that name. */
static void putEntry(Environment* environment, char* entry) {
  const size_t length = strcspn(entry, "=") + 1;
  for (int i = 0; i < environment->count; i++) {
    if (strncmp(environment->entries[i], entry, length) != 0) continue;
    free(environment->entries[i]);
    environment->entries[i] = entry;
    return;
  }
  const size_t size = ((size_t)environment->count + 2) * sizeof(char*);
  environment->entries = need(realloc(environment->entries, size));
  environment->entries[environment->count++] = entry;
  environment->entries[environment->count] = NULL;
}

Environment copyEnvironment(const char* const* settings) {
  Environment copy = {0};
  while (environ[copy.count]) copy.count++;
  copy.entries = need(calloc((size_t)copy.count + 1, sizeof(char*)));
  for (int i = 0; i < copy.count; i++) copy.entries[i] = formatted("%s", environ[i]);
  for (; settings && *settings; settings++) putEntry(&copy, formatted("%s", *settings));
  return copy;
}

void setVariable(Environment* environment, const char* name, const char* value) {
  putEntry(environment, formatted("%s=%s", name, value));
}

static void setList(Environment* environment, const char* name, const char* first,
                    const char* second) {
  const char* colon = first && *first && second && *second ? ":" : "";
  putEntry(environment,
           formatted("%s=%s%s%s", name, first ? first : "", colon, second ? second : ""));
}

void prependToVariable(Environment* environment, const char* name, const char* item) {
  setList(environment, name, item, getenv(name));
}

void appendToVariable(Environment* environment, const char* name, const char* item) {
  setList(environment, name, getenv(name), item);
}
