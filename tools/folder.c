/* Lists, makes and removes folders, and finds, reads and writes files in them. */
#include "folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"
#include "write/write.h"

const char* spellPath(char* text, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, PATH_MAX + 1, format, arguments);
  va_end(arguments);
  return text;
}

static int isShown(const struct dirent* entry) { return entry->d_name[0] != '.'; }

static int isNoDots(const struct dirent* entry) {
  return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static char** listEntries(const char* folder, int (*isListed)(const struct dirent*),
                          int is_sorted) {
  struct dirent** entries = NULL;
  int count = scandir(folder, &entries, isListed, is_sorted ? alphasort : NULL);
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

char** listFolder(const char* folder) { return listEntries(folder, isShown, 1); }

char** listAll(const char* folder) { return listEntries(folder, isNoDots, 0); }

void makeFolders(const char* path, mode_t mode) {
  char* copy = formatted("%s/", path);
  for (char* slash = copy; (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = 0;
    mkdir(copy, mode);
  }
  free(copy);
}

char* makeTemporaryFolder(const char* root, const char* stem) {
  char* folder = formatted("%s/%s-XXXXXX", root, stem);
  if (mkdtemp(folder)) return folder;
  complain("%s: cannot write: %s", root, strerror(errno));
  free(folder);
  return NULL;
}

void removeTree(const char* path) {
  struct stat status;
  if (lstat(path, &status) != 0) return;
  if (!S_ISDIR(status.st_mode)) {
    unlink(path);
    return;
  }
  chmod(path, S_IRWXU);
  char** entries = listAll(path);
  for (char** entry = entries; entry && *entry; entry++) removeTree(*entry);
  freeList(entries);
  rmdir(path);
}

void removeTemporaryFolder(char* folder) {
  if (folder) removeTree(folder);
  free(folder);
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
    char* found = executable(PATH("%.*s%s%s", length, folder, length ? "/" : "", word));
    folder += length;
    if (found || !*folder) return found;
  }
}

const char* lastName(const char* path) {
  const char* slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

long long modifiedTime(const char* path) {
  struct stat status;
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return 0;
  return status.st_mtim.tv_sec * 1000000000LL + status.st_mtim.tv_nsec;
}

Texts readPieces(const char* path, char end) {
  char* piece = NULL;
  Texts pieces = {0};
  FILE* file = fopen(path, "re");
  for (size_t capacity = 0; file && getdelim(&piece, &capacity, end, file) > 0;) {
    *strchrnul(piece, end) = '\0';
    addText(&pieces, need(strdup(piece)));
  }
  if (file) fclose(file);
  free(piece);
  return pieces;
}

int saveText(const char* path, const char* text) {
  sunTimerFile file;
  if (checkWritten(path, sunTimerFileOpen(&file, path))) return EXIT_USAGE;
  fputs(text, file.stream);
  return checkWritten(path, sunTimerFileClose(&file, SUNTIMER_SUCCESS));
}
