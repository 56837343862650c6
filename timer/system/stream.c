/* Streams for the writers. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* fopencookie */
#endif

#include "stream.h"

#include <errno.h>
#include <fcntl.h>

#include "scratch.h"
#include "signals.h"

#ifdef _WIN32
#include <io.h>

static int duplicate(int descriptor) { return dup(descriptor); }
void sunTimerStreamFlushIfFree(FILE* standard) { fflush(standard); }
#else
#include <unistd.h>

static int duplicate(int descriptor) { return fcntl(descriptor, F_DUPFD_CLOEXEC, 0); }

void sunTimerStreamFlushIfFree(FILE* standard) {
  if (ftrylockfile(standard) != 0) return;
  fflush(standard);
  funlockfile(standard);
}
#endif

/* It is never closed: that would call free at the exit. */
static FILE* spare;
static int spare_descriptor, spare_error;

#ifdef __linux__
#include <limits.h>
#include <poll.h>

/* Signals wait while we write, so a pipe that nobody reads must not hold up one that ends us. */
static int waitForRoom(void) {
  struct pollfd target = {.fd = spare_descriptor, .events = POLLOUT};
  while (poll(&target, 1, 100) == 0) {
    if (sunTimerSignalIsPending(SIGTERM) || sunTimerSignalIsPending(SIGINT) ||
        sunTimerSignalIsPending(SIGHUP) || sunTimerSignalIsPending(SIGQUIT)) {
      errno = EINTR;
      return 0;
    }
  }
  return 1;
}

/* Keeps a failure to itself, so that the C library keeps no bytes to write them later. */
static ssize_t writeSpare(void* unused, const char* bytes, size_t size) {
  (void)unused;
  for (size_t done = 0; done < size && !spare_error;) {
    const size_t part = size - done < PIPE_BUF ? size - done : PIPE_BUF;
    const ssize_t written = waitForRoom() ? write(spare_descriptor, bytes + done, part) : -1;
    if (written < 0 && errno != EAGAIN) spare_error = errno;
    if (written > 0) done += (size_t)written;
  }
  return (ssize_t)size;
}

void sunTimerStreamsStart(void) {
  spare = fopencookie(NULL, "w", (cookie_io_functions_t){.write = writeSpare});
  /* The first write makes the buffer. */
  spare_error = EBADF;
  if (spare) fputc('\n', spare);
  if (spare) fflush(spare);
}
#else
void sunTimerStreamsStart(void) {}
#endif

/* The spare stream, aimed at the descriptor; NULL where it is not for the caller to use. */
static FILE* spareFor(int descriptor) {
  if (!sunTimerScratchIsOn()) return NULL;
  spare_descriptor = descriptor;
  spare_error = descriptor < 0 ? EBADF : 0;
  return spare;
}

FILE* sunTimerStreamOpen(int descriptor) {
  FILE* stream = spareFor(descriptor);
  if (stream) return stream;
  const int copy = duplicate(descriptor);
  stream = copy < 0 ? NULL : fdopen(copy, "wb");
  if (copy >= 0 && !stream) {
    close(copy);
    errno = ENOMEM;
  }
  return stream;
}

FILE* sunTimerStreamBeside(FILE* standard) {
  FILE* stream = spareFor(fileno(standard));
  return stream ? stream : standard;
}

int sunTimerStreamClose(FILE* stream) {
  if (stream == stdout || stream == stderr) return fflush(stream) == 0;
  if (stream == spare) {
    fflush(spare);
    if (spare_error) errno = spare_error;
    return !spare_error;
  }
  const int failed = ferror(stream);
  return fclose(stream) == 0 && !failed;
}
