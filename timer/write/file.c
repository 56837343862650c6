/* Files that appear whole or not at all: a temporary file beside the target, then a rename. */
#define _XOPEN_SOURCE 700 /* NOLINT: realpath, fchmod */

#include "file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "../status.h"
#include "../system/scratch.h"
#include "../system/stream.h"

#ifdef _WIN32
#include <io.h>
#include <process.h>
#include <windows.h>

static int resolve(const char* path, char* real) {
  return _fullpath(real, path, SUNTIMER_MAX_PATH) != NULL;
}

static int openInPlace(const char* path) { return open(path, O_WRONLY | O_BINARY); }

static int create(const char* path, const struct stat* old) {
  (void)old;
  return open(path, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, S_IREAD | S_IWRITE);
}

/* An open file cannot be removed here. */
static int keepTemporary(const sunTimerFile* file) { return file != NULL; }

static int replace(const sunTimerFile* file) {
  errno = EACCES;
  return MoveFileExA(file->temporary, file->path, MOVEFILE_REPLACE_EXISTING);
}
#else
#include <time.h>
#include <unistd.h>

/* A link to an older file stays a link. */
static int resolve(const char* path, char* real) { return realpath(path, real) != NULL; }

/* Where the program did not ask for this write, it waits two seconds at most for a pipe's reader.
 */
static int openInPlace(const char* path) {
  const int flags = O_WRONLY | O_CLOEXEC | (sunTimerScratchIsOn() ? O_NONBLOCK : 0);
  int descriptor = open(path, flags);
  for (int tries = 0; descriptor < 0 && errno == ENXIO && tries < 200; tries++) {
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    descriptor = open(path, flags);
  }
  return descriptor;
}

static int create(const char* path, const struct stat* old) {
  const int descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor >= 0 && old) (void)fchmod(descriptor, old->st_mode & 0777);
  return descriptor;
}

/* Makes the temporary file again from its descriptor, after the program has emptied the folder. */
static int restore(const sunTimerFile* file) {
  char block[4096];
  const int copy = create(file->temporary, NULL);
  if (copy < 0) return 0;
  ssize_t count = lseek(file->descriptor, 0, SEEK_SET) == 0 ? 1 : -1;
  while (count > 0) {
    count = read(file->descriptor, block, sizeof block);
    if (count > 0 && write(copy, block, (size_t)count) != count) count = -1;
  }
  return close(copy) == 0 && count == 0;
}

static int keepTemporary(const sunTimerFile* file) {
  return access(file->temporary, F_OK) == 0 || restore(file);
}

static int replace(const sunTimerFile* file) { return rename(file->temporary, file->path) == 0; }
#endif

int sunTimerFileBegin(sunTimerFile* file, const char* path) {
  struct stat old;
  file->stream = NULL;
  file->temporary[0] = '\0';
  if (strlen(path) >= sizeof file->path) {
    errno = ENAMETOOLONG;
    return SUNTIMER_ERR_WRITE;
  }
  const int exists = stat(path, &old) == 0;
  if (exists && (old.st_mode & S_IFMT) != S_IFREG) {
    /* A device or a pipe is written in place, and a folder fails. */
    file->descriptor = openInPlace(path);
    return file->descriptor < 0 ? SUNTIMER_ERR_WRITE : SUNTIMER_SUCCESS;
  }
  if (exists && access(path, 2 /* write */) != 0) return SUNTIMER_ERR_WRITE;

  if (!resolve(path, file->path)) memcpy(file->path, path, strlen(path) + 1);
  /* Another thread, or a process with our id on another host, may be writing the same file. */
  for (int attempt = 0; attempt < 1000; attempt++) {
    snprintf(file->temporary, sizeof file->temporary, "%s.%d-%d.tmp", file->path, (int)getpid(),
             attempt);
    file->descriptor = create(file->temporary, exists ? &old : NULL);
    if (file->descriptor >= 0 || errno != EEXIST) break;
  }
  return file->descriptor < 0 ? SUNTIMER_ERR_WRITE : SUNTIMER_SUCCESS;
}

int sunTimerFileFinish(sunTimerFile* file, int status) {
  if (!status && file->temporary[0] && !keepTemporary(file)) status = SUNTIMER_ERR_WRITE;
  int cause = errno;
  const int closed = close(file->descriptor) == 0;
  if (!status && (!closed || (file->temporary[0] && !replace(file)))) {
    status = SUNTIMER_ERR_WRITE;
    cause = errno;
  }
  if (status && file->temporary[0]) (void)remove(file->temporary);
  errno = cause;
  return status;
}

int sunTimerFileOpen(sunTimerFile* file, const char* path) {
  const int status = sunTimerFileBegin(file, path);
  if (status) return status;
  file->stream = sunTimerStreamOpen(file->descriptor);
  return file->stream ? SUNTIMER_SUCCESS : sunTimerFileFinish(file, SUNTIMER_ERR_WRITE);
}

int sunTimerFileClose(sunTimerFile* file, int status) {
  const int written = sunTimerStreamClose(file->stream);
  return sunTimerFileFinish(file, !written && !status ? SUNTIMER_ERR_WRITE : status);
}
