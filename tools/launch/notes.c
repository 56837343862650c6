/* Reads and writes the notes of a run's processes. */
#include "notes.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"

void showNote(const char* text) {
  static char** shown;
  static int count;
  for (int i = 0; i < count; i++) {
    if (!strcmp(shown[i], text)) return;
  }
  shown = need(sunTimerGrow(shown, count, sizeof *shown));
  shown[count++] = formatted("%s", text);
  complain("%s", text);
}

static void takeLine(char* line, int shows, Notes* notes) {
  char* text = line;
  const char* kind = strsep(&text, "\t");
  if (!text) return;
  text[strcspn(text, "\n")] = '\0';
  if (shows && !strcmp(kind, "note")) showNote(text);
  if (!strcmp(kind, "refused") && !notes->refused) notes->refused = formatted("%s", text);
  if (!strcmp(kind, "unrecorded") && !notes->unrecorded) notes->unrecorded = formatted("%s", text);
}

static Notes takeLines(const char* folder, int shows) {
  Notes notes = {0};
  char *path = formatted("%s/notes", folder), *line = NULL;
  size_t capacity = 0;
  FILE* file = fopen(path, "r");
  while (file && getline(&line, &capacity, file) > 0) takeLine(line, shows, &notes);
  if (file) fclose(file);
  free(line);
  free(path);
  return notes;
}

Notes readNotes(const char* folder) { return takeLines(folder, 1); }

int hasRefusal(const char* folder) {
  const Notes notes = takeLines(folder, 0);
  const int found = notes.refused != NULL;
  free(notes.refused);
  free(notes.unrecorded);
  return found;
}

void addNote(const char* kind, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char* text = formattedList(format, arguments);
  va_end(arguments);
  for (char* c = text; (c = strchr(c, '\n'));) *c = ' ';

  const char* folder = getenv("SUNTIMER_RUN_DIR");
  char* path = formatted("%s/notes", folder ? folder : "");
  char* line = formatted("%s\t%s\n", kind, text);
  const int file = folder && *folder ? open(path, O_WRONLY | O_APPEND | O_CREAT, 0600) : -1;
  if (file < 0 || write(file, line, strlen(line)) < 0) complain("%s: %s", kind, text);
  if (file >= 0) close(file);
  free(line);
  free(path);
  free(text);
}
