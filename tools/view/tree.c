/* A copy keeps each file's mode and time, which later tell whether a run has changed it. */
#include "tree.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"

static void linkEntries(const char* root, const char* folder) {
  const char* mirror = PATH("%s%s", root, folder);
  chmod(mirror, S_IRWXU);
  char** entries = listAll(*folder ? folder : "/");
  for (char** entry = entries; entry && *entry; entry++) {
    if (symlink(*entry, PATH("%s%s", root, *entry)) != 0 && errno != EEXIST) break;
  }
  freeList(entries);
  chmod(mirror, S_IRUSR | S_IXUSR);
}

void linkSurroundings(const char* root, const char* folder) {
  char* above = formatted("%s", folder);
  for (char* slash; (slash = strrchr(above, '/'));) {
    *slash = 0;
    linkEntries(root, above);
  }
  free(above);
}

/* The next three return 0 or an errno. */
static int copyFile(const char* path, const struct stat* status, const char* copy) {
  const int source = open(path, O_RDONLY | O_CLOEXEC);
  if (source < 0) return 0;
  const int target = open(copy, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  ssize_t sent = target < 0 ? -1 : 1;
  while (sent > 0) sent = sendfile(target, source, NULL, INT_MAX / 2);
  const struct timespec times[] = {status->st_atim, status->st_mtim};
  const int failed =
      sent < 0 || fchmod(target, status->st_mode & ACCESSPERMS) || futimens(target, times);
  int error = failed ? errno : 0;
  close(source);
  if (target >= 0 && close(target) != 0) error = errno;
  return error;
}

static int copyLink(const Copying* copying, const char* path, const char* copy) {
  char text[PATH_MAX] = "";
  if (readlink(path, text, sizeof text - 1) < 0) return 0;
  char* real = realpath(path, NULL);
  const char* aim = real ? real : text;
  const int leads_inside = *text == '/' && liesInAny(aim, copying->folders);
  char* target = leads_inside ? formatted("%s%s", copying->root, aim) : formatted("%s", text);
  const int error = symlink(target, copy) ? errno : 0;
  free(target);
  free(real);
  return error;
}

static int copyFolder(Copying* copying, const char* path, const struct stat* status,
                      const char* copy) {
  if ((mkdir(copy, S_IRWXU) != 0 && errno != EEXIST) || chmod(copy, S_IRWXU) != 0) return errno;
  struct stat original;
  char** entries = listAll(copy);
  for (char** entry = entries; entry && *entry; entry++) {
    const char* source = *entry + strlen(copying->root);
    if (lstat(source, &original) != 0 || liesInAny(source, copying->left_out)) removeTree(*entry);
  }
  freeList(entries);
  entries = listAll(path);
  for (char** entry = entries; entry && *entry; entry++) refreshCopy(copying, *entry);
  freeList(entries);
  return chmod(copy, (status->st_mode & ACCESSPERMS) | S_IRUSR | S_IXUSR) ? errno : 0;
}

static int isUnchanged(const struct stat* original, const struct stat* copy) {
  return S_ISREG(original->st_mode) && S_ISREG(copy->st_mode) && copy->st_nlink == 1 &&
         (original->st_mode & ACCESSPERMS) == (copy->st_mode & ACCESSPERMS) &&
         original->st_size == copy->st_size && original->st_mtim.tv_sec == copy->st_mtim.tv_sec &&
         original->st_mtim.tv_nsec == copy->st_mtim.tv_nsec;
}

void refreshCopy(Copying* copying, const char* path) {
  struct stat status, old;
  if (copying->failure || liesInAny(path, copying->left_out) || lstat(path, &status) != 0) return;
  copying->files_left--;
  if (S_ISREG(status.st_mode)) copying->bytes_left -= (double)status.st_size;
  if (copying->files_left < 0 || copying->bytes_left < 0) {
    copying->failure = formatted("there is too much to copy");
    return;
  }
  char* copy = formatted("%s%s", copying->root, path);
  const int exists = lstat(copy, &old) == 0;
  int error = 0;
  if (S_ISDIR(status.st_mode)) {
    if (exists && !S_ISDIR(old.st_mode)) removeTree(copy);
    error = copyFolder(copying, path, &status, copy);
  } else if (!exists || !isUnchanged(&status, &old)) {
    removeTree(copy);
    if (S_ISREG(status.st_mode)) error = copyFile(path, &status, copy);
    if (S_ISLNK(status.st_mode)) error = copyLink(copying, path, copy);
  }
  if (error && !copying->failure)
    copying->failure = formatted("%s cannot be copied: %s", path, strerror(error));
  free(copy);
}
