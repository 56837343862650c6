/* Which writer serves which file name. */
#include "formats.h"

#include <string.h>

#include "write.h"

int sunTimerHasExtension(const char* path, const char* extension) {
  const size_t length = strlen(extension);
  if (strlen(path) < length) return 0;
  path += strlen(path) - length;
  for (size_t i = 0; i < length; i++) {
    const int letter = path[i] >= 'A' && path[i] <= 'Z' ? path[i] - 'A' + 'a' : path[i];
    if (letter != extension[i]) return 0;
  }
  return 1;
}

sunTimerWriter sunTimerWriterFor(const char* path) {
  static const struct {
    const char* extension;
    sunTimerWriter writer;
  } formats[] = {SUNTIMER_ROWS(SUNTIMER_FORMATS)};
  for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
    if (sunTimerHasExtension(path, formats[i].extension)) return formats[i].writer;
  }
  return NULL;
}
