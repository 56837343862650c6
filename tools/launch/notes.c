/* Reads the notes of a run's processes. */
#include "notes.h"

#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "folder.h"

void showNote(const char* text) {
  static Texts shown;
  if (hasText(&shown, text)) return;
  addText(&shown, formatted("%s", text));
  complain("%s", text);
}

static Notes takeLines(const char* folder, int shows) {
  Notes notes = {0};
  const Texts lines = readPieces(PATH("%s/notes", folder), '\n');
  for (int i = 0; i < lines.count; i++) {
    char* text = lines.items[i];
    const char* kind = strsep(&text, "\t");
    if (!text) continue;
    if (shows && !strcmp(kind, "note")) showNote(text);
    if (!strcmp(kind, "refused") && !notes.refused) notes.refused = formatted("%s", text);
    if (!strcmp(kind, "unrecorded") && !notes.unrecorded) notes.unrecorded = formatted("%s", text);
  }
  freeList(lines.items);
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
