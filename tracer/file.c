/* Where the statement trace goes, and how its file grows. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <unistd.h>

#include "../timer/system/signals.h"
#include "tracer.h"

enum { DEFAULT_MEGABYTES = 64, MAX_MEGABYTES = 2047, MAX_FIRST = 1000000000 };
enum { LOCK_TRIES = 10000, LOCK_PAUSE_NANOSECONDS = 500000 };

static char path[2 * PATH_MAX];
static long megabytes;
static int stopped;

/* Says a line of four parts on stderr: with no stream, which needs much stack, and no signal. */
static void say(const char* first, const char* second, const char* third, const char* fourth) {
  const char* const texts[] = {"suntimer: ", first, second, third, fourth, "\n"};
  enum { COUNT = sizeof texts / sizeof *texts };
  struct iovec parts[COUNT];
  sunTimerSignals signals;
  for (int i = 0; i < COUNT; i++) {
    parts[i] = (struct iovec){.iov_base = (char*)texts[i], .iov_len = strlen(texts[i])};
  }
  sunTimerHoldWriteSignals(&signals);
  (void)!writev(STDERR_FILENO, parts, COUNT);
  sunTimerDropWriteSignals(&signals);
}

/* A variable's value from 1 to `most`, or else `fallback`. */
static long setting(const char* name, long most, long fallback) {
  const char* text = getenv(name);
  if (!text || !text[strspn(text, " \t\r\n")]) return fallback;
  char* end;
  long value = strtol(text, &end, 10);
  if (!end[strspn(end, " \t\r\n")] && value >= 1 && value <= most) return value;
  char limit[24];
  snprintf(limit, sizeof limit, "%ld", most);
  say(name, " is ignored: ", "it must be a whole number from 1 to ", limit);
  return fallback;
}

uint64_t sunTimerTracerConfigure(void) {
  const char* name = getenv("SUNTIMER_STATEMENTS");
  if (!name || !*name) name = TRACE_DEFAULT_PATH;
  /* The path is made absolute, as the program may change its folder. */
  size_t folder = *name != '/' && getcwd(path, PATH_MAX) ? strlen(path) : 0;
  snprintf(path + folder, sizeof path - folder, "%s%s", folder ? "/" : "", name);
  megabytes = setting("SUNTIMER_STATEMENTS_MB", MAX_MEGABYTES, DEFAULT_MEGABYTES);
  return (uint64_t)setting("SUNTIMER_STATEMENTS_FIRST", MAX_FIRST, 0);
}

/* Why a file of this size must not get another chunk, or NULL. */
static const char* obstacle(int file, off_t size) {
  char magic[sizeof TRACE_MAGIC];
  struct rlimit limit;
  if (size < 0) return strerror(errno);
  if (size && (size % TRACE_CHUNK_BYTES || pread(file, magic, sizeof magic, 0) != sizeof magic ||
               memcmp(magic, TRACE_MAGIC, sizeof magic) != 0)) {
    return "it holds something else; remove it or set SUNTIMER_STATEMENTS";
  }
  if (size + TRACE_CHUNK_BYTES > (off_t)megabytes << 20) {
    return "it has reached its size cap; remove it, raise SUNTIMER_STATEMENTS_MB or set "
           "SUNTIMER_STATEMENTS_FIRST";
  }
  /* Passing this limit would raise SIGXFSZ. */
  if (!getrlimit(RLIMIT_FSIZE, &limit) && (rlim_t)size + TRACE_CHUNK_BYTES > limit.rlim_cur) {
    return strerror(EFBIG);
  }
  return NULL;
}

/* Adds a chunk to a locked file. Returns NULL, or the cause of a failure. */
static const char* extend(int file, const TraceHeader* header, TraceChunk** chunk) {
  off_t size = lseek(file, 0, SEEK_END);
  const char* cause = obstacle(file, size);
  if (cause) return cause;
  /* With the space reserved, a full disk is an error here and not SIGBUS later. */
  int error = posix_fallocate(file, size, TRACE_CHUNK_BYTES);
  if (!error) {
    void* memory = mmap(NULL, TRACE_CHUNK_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, size);
    if (memory != MAP_FAILED) {
      *chunk = memory;
      (*chunk)->header = *header;
      return NULL;
    }
    error = errno;
  }
  return strerror(ftruncate(file, size) && errno != EINVAL ? errno : error);
}

/* Gives up after five seconds, as the holder may be a process that is stopped. */
static int lock(int file) {
  for (int tries = 1; flock(file, LOCK_EX | LOCK_NB); tries++) {
    if (errno != EWOULDBLOCK || tries == LOCK_TRIES) return 0;
    nanosleep(&(struct timespec){.tv_nsec = LOCK_PAUSE_NANOSECONDS}, NULL);
  }
  return 1;
}

TraceChunk* sunTimerTracerAppend(const TraceHeader* header) {
  TraceChunk* chunk = NULL;
  if (__atomic_load_n(&stopped, __ATOMIC_RELAXED)) return NULL;

  /* No descriptor is kept: the program may close it, and a lock needs one for each thread. */
  int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  int locked = file >= 0 && lock(file);
  const char* cause = locked ? extend(file, header, &chunk) : strerror(errno);
  if (locked) flock(file, LOCK_UN); /* the mapping would hold the lock beyond close */
  if (file >= 0) close(file);

  if (cause && !__atomic_exchange_n(&stopped, 1, __ATOMIC_RELAXED)) {
    say("the statement trace stops: ", path, ": ", cause);
  }
  return chunk;
}
