/* Any values of the SUNTIMER_ variables, one to a line, and the file names that they lead to. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "record/environment.h"

static const char* const names[] = {
    "SUNTIMER_OUTPUT", "SUNTIMER_INTERVAL", "SUNTIMER_TRACE", "SUNTIMER_TRACE_FIRST",
    "SUNTIMER_CLOCK",  "SUNTIMER_ENABLE",   "PMI_RANK",       "PMI_SIZE"};
enum { COUNT = sizeof names / sizeof *names };
static char* values[COUNT];

static char* get(const char* name) {
  for (int i = 0; i < COUNT; i++) {
    if (strcmp(name, names[i]) == 0) return values[i];
  }
  return NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static sunTimerEnvironment settings;
  char path[SUNTIMER_MAX_PATH];
  char* text = strndup((const char*)data, size);
  char* rest = text;
  for (int i = 0; i < COUNT; i++) values[i] = strsep(&rest, "\n");
  sunTimerSettingsRead(&settings, get, stderr);
  if (!(settings.interval >= 0) || settings.rank < 0 || settings.trace_first < 0) abort();

  const sunTimerPlace place = {"/folder",       "a-long-host-name", 4321,
                               (int)(size % 2), settings.rank,      settings.ranks};
  for (const char* target = settings.targets; *target; target += strlen(target) + 1) {
    if (sunTimerExpand(target, &place, path) && strlen(path) >= sizeof path) abort();
  }
  if (settings.trace) sunTimerExpand(settings.trace, &place, path);
  free(text);
  return 0;
}
