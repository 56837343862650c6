/* The strings of a CUBE file. */
#include "cube_mapping.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char* sunTimerCubeJoin(sunTimerProfile* store, const char* before, const char* text,
                             const char* after) {
  const size_t size = strlen(before) + strlen(text) + strlen(after) + 1;
  char* joined = malloc(size);
  if (!joined) {
    store->failed = 1;
    return "";
  }
  snprintf(joined, size, "%s%s%s", before, text, after);
  text = sunTimerProfileString(store, joined);
  free(joined);
  return text;
}
