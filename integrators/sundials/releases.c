#include "releases.h"

#include <stdlib.h>
#include <string.h>

int sunTimerReleaseOf(const char* version) {
  char* end = NULL;
  const long major = strtol(version, &end, 10);
  if (major < 1 || major > 99 || *end != '.') return 0;
  const long minor = strtol(end + 1, &end, 10);
  const int is_list = strpbrk(end, " ,") != NULL;
  return minor < 0 || minor > 99 || is_list ? 0 : (int)(100 * major + minor);
}
