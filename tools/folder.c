/* Lists folders, and finds files in them. */
#include "folder.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"

static int isShown(const struct dirent* entry) { return entry->d_name[0] != '.'; }

char** listFolder(const char* folder) {
  struct dirent** entries = NULL;
  int count = scandir(folder, &entries, isShown, alphasort);
  if (count < 0) return NULL;
  const char* slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
  char** list = need(calloc((size_t)count + 1, sizeof *list));
  for (int i = 0; i < count; i++) {
    list[i] = formatted("%s%s%s", folder, slash, entries[i]->d_name);
    free(entries[i]);
  }
  free(entries);
  return list;
}

int isFolder(const char* path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

int isSameFile(const char* a, const char* b) {
  struct stat first, second;
  return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

static char* executable(const char* path) {
  return access(path, X_OK) || isFolder(path) ? NULL : realpath(path, NULL);
}

char* findProgram(const char* word) {
  const char* folder = getenv("PATH");
  if (strchr(word, '/') || !folder) return executable(word);
  for (;; folder++) {
    int length = (int)strcspn(folder, ":");
    char* candidate = formatted("%.*s%s%s", length, folder, length ? "/" : "", word);
    char* found = executable(candidate);
    free(candidate);
    folder += length;
    if (found || !*folder) return found;
  }
}

const char* lastName(const char* path) {
  const char* slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}
