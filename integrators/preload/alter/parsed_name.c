#include "parsed_name.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  sunTimerSpec spec;
  char text[];
} Parsed;

static Parsed* first; /* shared */

static void remember(const char* text, const sunTimerSpec* spec) {
  const size_t size = strlen(text) + 1;
  Parsed* parsed = malloc(sizeof *parsed + size);
  if (!parsed) return;
  parsed->spec = *spec;
  memcpy(parsed->text, text, size);
  Parsed* none = NULL;
  if (!__atomic_compare_exchange_n(&first, &none, parsed, 0, __ATOMIC_RELEASE, __ATOMIC_RELAXED))
    free(parsed);
}

int parseAsked(const char* text, sunTimerSpec* spec, char why[CHOICE_MESSAGE_SIZE]) {
  const Parsed* known = __atomic_load_n(&first, __ATOMIC_ACQUIRE);
  if (known && strcmp(known->text, text) == 0) {
    *spec = known->spec;
    *why = '\0';
    return 0;
  }
  const int status = sunTimerSpecParse(text, spec, why);
  if (!status && !known) remember(text, spec);
  return status;
}
