/* Any values of the SUNTIMER_ variables, one to a line, and the file names that they lead to. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "process/environment.h"
#include "process/paths.h"
#include "write/write.h"

static const char* const names[] = {
    "SUNTIMER_OUTPUT", "SUNTIMER_INTERVAL", "SUNTIMER_TRACE", "SUNTIMER_TRACE_FIRST",
    "SUNTIMER_CLOCK",  "SUNTIMER_ENABLE",   "PMI_RANK",       "PMI_SIZE",
    "SUNTIMER_SAMPLE"};
enum { COUNT = sizeof names / sizeof *names };
static char* values[COUNT];

static char* get(const char* name) {
  for (int i = 0; i < COUNT; i++) {
    if (strcmp(name, names[i]) == 0) return values[i];
  }
  return NULL;
}

/* A path that fits is ended, is absolute, and is written in the pattern's format. */
static void expand(const char* pattern, const sunTimerPlace* place) {
  char path[SUNTIMER_MAX_PATH];
  memset(path, '?', sizeof path);
  if (!sunTimerExpand(pattern, place, path)) return;
  if (!memchr(path, '\0', sizeof path) || path[0] != '/') abort();
  if (sunTimerWriterFor(pattern) && sunTimerWriterFor(path) != sunTimerWriterFor(pattern)) abort();
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static sunTimerEnvironment settings;
  char* text = strndup((const char*)data, size);
  char* rest = text;
  for (int i = 0; i < COUNT; i++) values[i] = strsep(&rest, "\n");
  sunTimerSettingsRead(&settings, get, stderr);
  if (!(settings.interval >= 0) || settings.rank < 0 || settings.trace_first < 0) abort();

  const sunTimerPlace place = {.folder = "/folder",
                               .host = "a-long-host-name",
                               .pid = 4321,
                               .needs_id = (int)(size % 2),
                               .rank = settings.rank,
                               .one_of_several = settings.one_of_several};
  for (const char* target = settings.targets; *target; target += strlen(target) + 1) {
    if (!sunTimerStreamOf(target)) expand(target, &place);
  }
  if (settings.trace) expand(settings.trace, &place);
  free(text);
  return 0;
}
