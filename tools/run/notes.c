/* What the checks of one run have said. */
#include "notes.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "command.h"
#include "guard/guard.h"
#include "tool.h"

static char* notes;

void closeNotes(void) {
  if (notes) unlink(notes);
  free(notes);
  notes = NULL;
}

int openNotes(void) {
  notes = formatted("%s/suntimer-XXXXXX", temporaryRoot());
  int file = mkstemp(notes);
  if (file < 0) return complain("%s: cannot write: %s", temporaryRoot(), strerror(errno));
  close(file);
  atexit(closeNotes);
  setenv(GUARD_NOTES, notes, 1);
  return EXIT_OK;
}

/* Whether a note starts with this text. If none does, `add` makes it one. */
static int noted(const char* text, int add) {
  const char* path = getenv(GUARD_NOTES);
  FILE* file = path ? fopen(path, "r+") : NULL;
  if (!file) return 0; /* on another host, say */
  flock(fileno(file), LOCK_EX);
  char* note = NULL;
  size_t capacity = 0;
  int found = 0;
  while (!found && getdelim(&note, &capacity, '\0', file) > 0) {
    found = !strncmp(note, text, strlen(text));
  }
  if (!found && add) fwrite(text, 1, strlen(text) + 1, file);
  fclose(file);
  free(note);
  return found;
}

int anyRefusal(void) { return notes && noted(REFUSAL, 0); }

void sayOnce(char* message) {
  if (!noted(message, 1)) complain("%s", message);
  free(message);
}
