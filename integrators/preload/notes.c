#include "notes.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "system/guard.h"

enum { MAX_LINE = 2048 };

static const char* const kind_names[] = {
    [NOTE_REFUSED] = "refused", [NOTE_UNRECORDED] = "unrecorded", [NOTE_REMARK] = "note"};

static int openNotes(const char* folder) {
  const int directory = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
  if (directory < 0) return -1;
  const int file = openat(directory, "notes", O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  close(directory);
  return file;
}

/* One write, so that the lines of several processes do not mix. */
static int append(void* line) {
  const char* folder = getenv("SUNTIMER_RUN_DIR");
  const int file = folder ? openNotes(folder) : STDERR_FILENO;
  if (file < 0) return -1;
  const ssize_t written = write(file, line, strlen(line));
  if (folder) close(file);
  return written < 0;
}

void preloadNote(NoteKind kind, const char* format, ...) {
  char line[MAX_LINE];
  const int saved = errno;
  char* text = line + snprintf(line, sizeof line, "%s\t", kind_names[kind]);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, (size_t)(line + sizeof line - 1 - text), format, arguments);
  va_end(arguments);
  for (; *text; text++) {
    if ((unsigned char)*text < ' ') *text = ' ';
  }
  memcpy(text, "\n", sizeof "\n");
  sunTimerGuarded(append, line);
  errno = saved;
}
