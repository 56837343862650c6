/* Rewinds a file, or keeps and repeats what a pipe brings. */
#include "input.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"
#include "run_folder.h"

enum { CHUNK_BYTES = 65536 };

typedef enum { SOURCE_UNKNOWN, SOURCE_NONE, SOURCE_FILE, SOURCE_STREAM } SourceKind;

/* This process's standard input. */
static struct {
  SourceKind kind;
  off_t start; /* of a file */
  int copy;    /* of a stream: a nameless file with all that has come so far */
  off_t copied;
  int has_ended;
} source;

static int openCopy(void) {
  char* root = localRoot();
  char* path = formatted("%s/suntimer-XXXXXX", root);
  source.copy = mkostemp(path, O_CLOEXEC);
  const int status = source.copy < 0 ? complain("%s: %s", root, strerror(errno)) : EXIT_OK;
  if (!status) unlink(path);
  free(path);
  free(root);
  return status;
}

static int examineSource(void) {
  const int flags = fcntl(STDIN_FILENO, F_GETFL);
  if (flags < 0 || (flags & O_ACCMODE) == O_WRONLY || isatty(STDIN_FILENO)) {
    source.kind = SOURCE_NONE; /* nohup leaves one that is open for writing only */
    return EXIT_OK;
  }
  source.start = lseek(STDIN_FILENO, 0, SEEK_CUR);
  source.kind = source.start < 0 ? SOURCE_STREAM : SOURCE_FILE;
  return source.kind == SOURCE_STREAM ? openCopy() : EXIT_OK;
}

static void stopFeeding(Input* input) {
  if (input->writer >= 0) close(input->writer);
  input->writer = -1;
}

static void stopIfAllIsSent(Input* input) {
  if (source.has_ended && input->sent == source.copied) stopFeeding(input);
}

static void openPipe(Input* input) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return;
  input->reader = ends[0];
  input->writer = ends[1];
  fcntl(input->writer, F_SETFL, O_NONBLOCK);
  stopIfAllIsSent(input);
}

int openInput(Input* input) {
  *input = (Input){.reader = -1, .writer = -1};
  if (source.kind == SOURCE_UNKNOWN && examineSource()) return EXIT_USAGE;
  if (source.kind == SOURCE_STREAM) {
    openPipe(input);
  } else if (source.kind == SOURCE_NONE) {
    input->reader = open("/dev/null", O_RDONLY | O_CLOEXEC);
  } else if (lseek(STDIN_FILENO, source.start, SEEK_SET) >= 0) {
    input->reader = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  }
  return input->reader < 0 ? complain("standard input: %s", strerror(errno)) : EXIT_OK;
}

int closeInput(Input* input) {
  stopFeeding(input);
  if (input->reader >= 0) close(input->reader);
  if (!input->error) return EXIT_OK;
  return complain("cannot keep the standard input for the next run: %s; give it as a file, with <",
                  strerror(input->error));
}

int watchInput(const Input* input, fd_set* readable, fd_set* writable) {
  if (input->writer < 0) return 0;
  if (input->sent < source.copied) {
    FD_SET(input->writer, writable);
  } else {
    FD_SET(STDIN_FILENO, readable);
  }
  return input->writer + 1;
}

/* These two return 0 or an errno. */
static int copyMore(char* chunk) {
  const ssize_t size = read(STDIN_FILENO, chunk, CHUNK_BYTES);
  if (size < 0) return errno == EINTR || errno == EAGAIN ? 0 : errno;
  source.has_ended = size == 0;
  for (ssize_t done = 0; done < size;) {
    const ssize_t written = write(source.copy, chunk + done, (size_t)(size - done));
    if (written < 0) return errno;
    done += written;
  }
  source.copied += size;
  return 0;
}

static int sendMore(Input* input, char* chunk) {
  const ssize_t size = pread(source.copy, chunk, CHUNK_BYTES, input->sent);
  const ssize_t written = size < 0 ? size : write(input->writer, chunk, (size_t)size);
  if (written < 0) return errno == EINTR || errno == EAGAIN ? 0 : errno;
  input->sent += written;
  return 0;
}

void feedInput(Input* input, const fd_set* readable, const fd_set* writable) {
  char chunk[CHUNK_BYTES];
  if (input->writer < 0) return;
  if (FD_ISSET(STDIN_FILENO, readable)) input->error = copyMore(chunk);
  if (FD_ISSET(input->writer, writable)) input->error = sendMore(input, chunk);
  if (input->error) stopFeeding(input);
  stopIfAllIsSent(input);
}
