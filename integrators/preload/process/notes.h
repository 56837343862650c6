/* What a process tells the command that started it. */
#ifndef SUNTIMER_PRELOAD_NOTES_H
#define SUNTIMER_PRELOAD_NOTES_H

typedef enum {
  NOTE_REFUSED,    /* the run fails, with this cause */
  NOTE_UNRECORDED, /* the cause, should nothing be recorded */
  NOTE_REMARK      /* shown once */
} NoteKind;

/* Appends one line to the file `notes` in SUNTIMER_RUN_DIR, or without that variable prints its
 * text on stderr. Control characters become spaces, and a long text is cut. Keeps errno. */
void preloadNote(NoteKind kind, const char* format, ...) __attribute__((format(printf, 2, 3)));

/* How many of this kind there were, and the text of the last or NULL. A later one overwrites it. */
long preloadNoteCount(NoteKind kind);
const char* preloadLastNote(NoteKind kind);

/* Ends the process after a NOTE_REFUSED, where going on would give a result under a wrong name. */
__attribute__((noreturn)) void endRefusedProcess(void);

#endif
