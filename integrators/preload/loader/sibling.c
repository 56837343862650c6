#include "sibling.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *name, *function;
  long version; /* the first number after ".so.", which counts two behind the release */
  char* path;   /* the folder with its slash, and in the end the file */
  size_t folder_length;
} Search;

/* Returns -1 for a name without one. */
static long versionOf(const char* file) {
  const char* ending = strstr(file, ".so.");
  return ending ? strtol(ending + strlen(".so."), NULL, 10) : -1;
}

/* Without its development files a library has only names with a version, and in release 6 that of
 * KLU has none with the major number alone. A wheel's is libsundials_NAME-HASH.so, and may have a
 * version or not. */
static int isNamed(const Search* search, const char* file) {
  char stem[NAME_MAX];
  const size_t length = (size_t)snprintf(stem, sizeof stem, "libsundials_%s", search->name);
  if (strncmp(file, stem, length) != 0) return 0;
  const char* rest = file + length;
  const int has_hash = *rest == '-';
  if (has_hash) rest += strspn(rest, "-0123456789abcdef");
  if (strncmp(rest, ".so", strlen(".so")) != 0) return 0;
  return versionOf(rest) == search->version || (has_hash && strcmp(rest, ".so") == 0);
}

static int findByName(const Search* search) {
  DIR* folder = opendir(search->path);
  if (!folder) return 0;
  const struct dirent* entry = readdir(folder);
  while (entry && !isNamed(search, entry->d_name)) entry = readdir(folder);
  if (entry) snprintf(search->path + search->folder_length, NAME_MAX + 1, "%s", entry->d_name);
  closedir(folder);
  return entry != NULL;
}

/* A system's folder may hold several releases, which their versions tell apart. */
static int takeIfItDefines(struct dl_phdr_info* info, size_t size, void* data) {
  const Search* search = data;
  Object object;
  (void)size;
  if (strncmp(info->dlpi_name, search->path, search->folder_length) != 0) return 0;
  const char* file = info->dlpi_name + search->folder_length;
  const long version = versionOf(file);
  if (strchr(file, '/') || (version >= 0 && version != search->version)) return 0;
  if (!objectRead(info, &object) || !objectSymbol(&object, search->function)) return 0;
  snprintf(search->path + search->folder_length, NAME_MAX + 1, "%s", file);
  return 1;
}

int findSibling(const Library* library, const char* name, const char* function,
                char found[PATH_MAX]) {
  const char* path = libraryPath(library);
  const char* slash = strrchr(path, '/');
  if (!slash || slash - path >= PATH_MAX - NAME_MAX - 2) return 0;
  const int saved = errno;
  Search search = {.name = name,
                   .function = function,
                   .version = library->build.release / 100 - 2,
                   .path = found,
                   .folder_length = (size_t)(slash + 1 - path)};
  snprintf(found, PATH_MAX, "%.*s", (int)search.folder_length, path);
  const int exists = findByName(&search) || (function && dl_iterate_phdr(takeIfItDefines, &search));
  errno = saved;
  return exists;
}
