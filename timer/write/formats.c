/* Which writer serves which file name. */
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
  if (sunTimerHasExtension(path, ".json")) return sunTimerWriteJson;
  if (sunTimerHasExtension(path, ".cubex")) return sunTimerWriteCube;
  if (sunTimerHasExtension(path, ".txt")) return sunTimerWriteText;
  return NULL;
}
