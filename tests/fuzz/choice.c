/* Any text is refused with one printable line, or has a name that reads back as the same choice. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "../../integrators/choice/name/spec.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  char* text = calloc(size + 1, 1);
  char why[CHOICE_MESSAGE_SIZE];
  sunTimerSpec spec;
  if (!text) return 0;
  if (size) memcpy(text, data, size);
  if (sunTimerSpecParse(text, &spec, why)) {
    if (!*why || strlen(why) == sizeof why - 1) abort();
    for (const char* c = why; *c; c++) {
      if (*c < ' ' || *c > '~') abort();
    }
  } else {
    char name[CHOICE_NAME_SIZE];
    sunTimerSpec again;
    sunTimerSpecName(&spec, name);
    if (sunTimerSpecParse(name, &again, why) || spec.drop != again.drop) abort();
    char name_again[CHOICE_NAME_SIZE];
    sunTimerSpecName(&again, name_again);
    if (strcmp(name, name_again) != 0 || strcmp(spec.pattern, again.pattern) != 0) abort();
  }
  free(text);
  return 0;
}
