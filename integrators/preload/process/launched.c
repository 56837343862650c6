/* What the command needs of each process that it starts, with or without a SUNDIALS in it. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MAX_LIST_BYTES = 4 << 20, BUFFER_BYTES = 4 * PATH_MAX };

/* GCC's AddressSanitizer ends a program in which it is not the first library, lest another replace
 * malloc. This one does not. The command says so in ASAN_OPTIONS too, which a script may replace.
 */
__attribute__((visibility("default"))) const char* __asan_default_options(void) {
  return "verify_asan_link_order=0";
}

/* The calls below go through syscall(), which is no cancellation point. */
static int openFile(const char* path, int flags) {
  return (int)syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC, 0600);
}

/* Moves the paths of executable files, from whole lines of /proc/self/maps, to the front of the
 * text. Returns their length, and sets `rest` to the line that is not whole. */
static size_t keepPaths(char* text, char** rest) {
  size_t length = 0;
  char* line = text;
  for (char* end; (end = strchr(line, '\n')); line = end + 1) {
    const char* path = memchr(line, '/', (size_t)(end - line));
    if (!path || !memmem(line, (size_t)(path - line), "xp ", strlen("xp "))) continue;
    memmove(text + length, path, (size_t)(end + 1 - path));
    length += (size_t)(end + 1 - path);
  }
  *rest = line;
  return length;
}

static void copyPaths(int maps, int list) {
  static char text[BUFFER_BYTES];
  size_t kept = 0;
  for (long size; (size = syscall(SYS_read, maps, text + kept, sizeof text - 1 - kept)) > 0;) {
    char* rest = NULL;
    text[kept + (size_t)size] = '\0';
    const size_t length = keepPaths(text, &rest);
    if (length && syscall(SYS_write, list, text, length) < 0) return;
    kept = strlen(rest);
    memmove(text, rest, kept);
  }
}

/* Should nothing be recorded, the command looks for the cause in these files. The loader's own list
 * has a lock, which a forked process may find taken for good. A limit on the size of files would
 * make a write raise a signal. */
__attribute__((destructor)) static void listLoadedFiles(void) {
  static char path[PATH_MAX];
  const char* folder = getenv("SUNTIMER_RUN_DIR");
  struct rlimit limit;
  if (!folder || getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY) return;
  const int saved = errno;
  snprintf(path, sizeof path, "%s/loaded", folder);
  const int list = openFile(path, O_WRONLY | O_APPEND | O_CREAT);
  const int has_room = list >= 0 && lseek(list, 0, SEEK_END) < MAX_LIST_BYTES;
  const int maps = has_room ? openFile("/proc/self/maps", O_RDONLY) : -1;
  if (maps >= 0) {
    copyPaths(maps, list);
    syscall(SYS_close, maps);
  }
  if (list >= 0) syscall(SYS_close, list);
  errno = saved;
}
