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

static struct {
  long count; /* shared */
  int is_locked;
  char text[MAX_LINE];
} last_notes[sizeof kind_names / sizeof *kind_names];

/* Of two notes at the same moment, one is enough. */
static void remember(NoteKind kind, const char* text) {
  if (__atomic_exchange_n(&last_notes[kind].is_locked, 1, __ATOMIC_ACQUIRE)) return;
  snprintf(last_notes[kind].text, MAX_LINE, "%s", text);
  __atomic_add_fetch(&last_notes[kind].count, 1, __ATOMIC_RELEASE);
  __atomic_store_n(&last_notes[kind].is_locked, 0, __ATOMIC_RELEASE);
}

long preloadNoteCount(NoteKind kind) {
  return __atomic_load_n(&last_notes[kind].count, __ATOMIC_ACQUIRE);
}

const char* preloadLastNote(NoteKind kind) {
  return preloadNoteCount(kind) ? last_notes[kind].text : NULL;
}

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
  const int start = getenv("SUNTIMER_RUN_DIR")
                        ? snprintf(line, sizeof line, "%s\t", kind_names[kind])
                        : snprintf(line, sizeof line, "suntimer: ");
  char* text = line + start;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, (size_t)(line + sizeof line - 1 - text), format, arguments);
  va_end(arguments);
  for (; *text; text++) {
    if ((unsigned char)*text < ' ') *text = ' ';
  }
  remember(kind, line + start);
  memcpy(text, "\n", sizeof "\n");
  sunTimerGuarded(append, line);
  errno = saved;
}

void endRefusedProcess(void) {
  enum { EXIT_REFUSED = 2 };
  fflush(NULL);
  _exit(EXIT_REFUSED);
}
