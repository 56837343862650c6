#include "sibling.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

/* Without its development files a library has only names with a version, and in release 6 that of
 * KLU has none with the major number alone. That number counts two behind the release. */
int findSibling(const char* path, int release, const char* name, char found[PATH_MAX]) {
  const char* slash = strrchr(path, '/');
  if (!slash) return 0;
  const int saved = errno;
  const int folder_length = snprintf(found, PATH_MAX, "%.*s", (int)(slash + 1 - path), path);
  char stem[NAME_MAX];
  const size_t length =
      (size_t)snprintf(stem, sizeof stem, "libsundials_%s.so.%d", name, release / 100 - 2);
  DIR* folder = folder_length < PATH_MAX - NAME_MAX - 1 ? opendir(found) : NULL;
  int exists = 0;
  for (const struct dirent* entry; folder && !exists && (entry = readdir(folder));) {
    const char* file = entry->d_name;
    exists = strncmp(file, stem, length) == 0 && (file[length] == '\0' || file[length] == '.');
    if (exists) memcpy(found + folder_length, file, strlen(file) + 1);
  }
  if (folder) closedir(folder);
  errno = saved;
  return exists;
}
