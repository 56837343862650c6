/* Maps a file into memory, and searches it. */
#include "mapped_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

int mapFile(const char* path, Bytes* bytes) {
  struct stat status;
  int error = 0;
  *bytes = (Bytes){"", 0, 0};
  int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) return errno;
  if (fstat(file, &status)) {
    error = errno;
  } else if (!S_ISREG(status.st_mode)) {
    error = S_ISDIR(status.st_mode) ? EISDIR : ESPIPE;
  } else {
    size_t size = (size_t)status.st_size;
    const char* data = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0) : "";
    if (data == MAP_FAILED) {
      error = errno;
    } else {
      *bytes = (Bytes){data, size, status.st_mtim.tv_sec * 1000000000LL + status.st_mtim.tv_nsec};
    }
  }
  close(file);
  return error;
}

void unmapFile(Bytes* bytes) {
  if (bytes->size) munmap((void*)bytes->data, bytes->size);
  bytes->size = 0;
}

const char* findText(const Bytes* bytes, const char* start, const char* text) {
  if (!start) start = bytes->data;
  return memmem(start, bytes->size - (size_t)(start - bytes->data), text, strlen(text));
}
