/* Files that appear whole or not at all: a temporary file beside the target, then a rename. */
#define _XOPEN_SOURCE 700 /* NOLINT: realpath, fchmod */

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "write.h"

#ifdef _WIN32
#include <io.h>
#include <process.h>
#include <windows.h>

static char* resolve(const char* path) { return _fullpath(NULL, path, 0); }

static FILE* create(const char* path, const struct stat* old) {
  (void)old;
  const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, S_IREAD | S_IWRITE);
  return descriptor < 0 ? NULL : fdopen(descriptor, "wb");
}

static int replace(const char* from, const char* to) {
  errno = EACCES;
  return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) ? 0 : -1;
}
#else
#include <unistd.h>

/* A link to an older file stays a link. */
static char* resolve(const char* path) {
  char* real = realpath(path, NULL);
  return real || errno == ENOMEM ? real : strdup(path);
}

static FILE* create(const char* path, const struct stat* old) {
  const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) return NULL;
  if (old) (void)fchmod(descriptor, old->st_mode & 0777);
  FILE* stream = fdopen(descriptor, "wb");
  if (!stream) {
    close(descriptor);
    (void)remove(path);
    errno = ENOMEM;
  }
  return stream;
}

static int replace(const char* from, const char* to) { return rename(from, to); }
#endif

static int release(sunTimerFile* file, int status) {
  const int cause = errno;
  free(file->path);
  free(file->temporary);
  *file = (sunTimerFile){0};
  errno = cause;
  return status;
}

int sunTimerFileOpen(sunTimerFile* file, const char* path) {
  struct stat old;
  *file = (sunTimerFile){0};
  const int exists = stat(path, &old) == 0;
  if (exists && (old.st_mode & S_IFMT) != S_IFREG) {
    /* A device or a pipe is written in place, and a folder fails. */
    file->stream = fopen(path, "wb");
    return file->stream ? SUNTIMER_SUCCESS : SUNTIMER_ERR_WRITE;
  }
  if (exists && access(path, 2 /* write */) != 0) return SUNTIMER_ERR_WRITE;

  file->path = resolve(path);
  const size_t size = file->path ? strlen(file->path) + 32 : 0;
  file->temporary = size ? malloc(size) : NULL;
  if (!file->temporary) return release(file, SUNTIMER_ERR_MEMORY);
  /* Another thread, or a process with our id on another host, may be writing the same file. */
  for (int attempt = 0; attempt < 1000; attempt++) {
    snprintf(file->temporary, size, "%s.%d-%d.tmp", file->path, (int)getpid(), attempt);
    file->stream = create(file->temporary, exists ? &old : NULL);
    if (file->stream || errno != EEXIST) break;
  }
  return file->stream ? SUNTIMER_SUCCESS : release(file, SUNTIMER_ERR_WRITE);
}

int sunTimerFileClose(sunTimerFile* file, int status) {
  const int failed = ferror(file->stream);
  if ((fclose(file->stream) != 0 || failed) && !status) status = SUNTIMER_ERR_WRITE;
  if (file->temporary && !status && replace(file->temporary, file->path) != 0) {
    status = SUNTIMER_ERR_WRITE;
  }
  if (file->temporary && status) {
    const int cause = errno;
    (void)remove(file->temporary);
    errno = cause;
  }
  return release(file, status);
}

int sunTimerWriteFile(const sunTimerProfile* profile, sunTimerWriter writer, const char* path) {
  sunTimerFile file;
  const int status = sunTimerFileOpen(&file, path);
  return status ? status : sunTimerFileClose(&file, writer(profile, file.stream));
}
