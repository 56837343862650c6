#include "used.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "choice/publish.h"

typedef struct Name {
  struct Name* next;
  char text[];
} Name;

static const char* used; /* shared */

const char* usedName(void) { return __atomic_load_n(&used, __ATOMIC_ACQUIRE); }

/* Solvers point to their names, so none is freed, and each is stored once. NULL without memory. */
static const char* keepName(const char* text) {
  static Name* names; /* shared */
  Name* first = __atomic_load_n(&names, __ATOMIC_ACQUIRE);
  for (const Name* name = first; name; name = name->next) {
    if (strcmp(name->text, text) == 0) return name->text;
  }
  Name* name = malloc(sizeof *name + strlen(text) + 1);
  if (!name) return NULL;
  memcpy(name->text, text, strlen(text) + 1);
  name->next = first;
  while (!__atomic_compare_exchange_n(&names, &name->next, name, 0, __ATOMIC_RELEASE,
                                      __ATOMIC_ACQUIRE)) {
  }
  return name->text;
}

int useName(const char* name, char why[CHOICE_MESSAGE_SIZE]) {
  sunTimerSpec spec;
  sunTimerSpec variable;
  char text[CHOICE_NAME_SIZE];
  if (name && sunTimerSpecParse(name, &spec, why)) return -1;
  const char* given = sunTimerSolverVariable();
  const int is_overridden =
      given && (sunTimerSpecParse(given, &variable, why) || variable.method->kind != CHOICE_OWN);
  if (!name || is_overridden) {
    __atomic_store_n(&used, NULL, __ATOMIC_RELEASE);
    return 0;
  }
  if (given) sunTimerSpecOverride(&spec, &variable);
  sunTimerSpecName(&spec, text);
  const char* kept = keepName(text);
  if (!kept) {
    snprintf(why, CHOICE_MESSAGE_SIZE, "there is not enough memory for the name");
    return -1;
  }
  __atomic_store_n(&used, kept, __ATOMIC_RELEASE);
  return 0;
}
