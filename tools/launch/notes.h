/* What the processes of a run tell the command: lines `KIND<TAB>text` in the run's folder. */
#ifndef SUNTIMER_LAUNCH_NOTES_H
#define SUNTIMER_LAUNCH_NOTES_H

typedef struct {
  char* refused;    /* the first cause for which the run fails, or NULL */
  char* unrecorded; /* the first cause for which a process recorded nothing, or NULL */
} Notes;

/* Prints the lines of kind `note` that this process has not printed before, and returns the others
 * newly allocated. */
Notes readNotes(const char* folder);

int hasRefusal(const char* folder);

/* Prints a note of this process's own, unless it has done so before. */
void showNote(const char* text);

#endif
