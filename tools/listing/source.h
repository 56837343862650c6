/* Source files as listings and traces show them. */
#ifndef SUNTIMER_SOURCE_H
#define SUNTIMER_SOURCE_H

#include <stdio.h>

#include "mapped_file.h"

/* A line without its line end. */
typedef struct {
  const char* text;
  int length;
  int start; /* 3 after a byte order mark, which compilers count and nobody sees; else 0 */
} Line;

typedef struct {
  Bytes bytes;
  Line* lines; /* line 1 is at index 0 */
  int line_count;
} Source;

/* Reads a file whose lines end in LF, CRLF or CR. Returns 0 or an errno value. */
int readSource(const char* path, Source* source);
void freeSource(Source* source);

/* The offset of a line's first character that is not blank, or its length. */
int indentOf(const Line* line);

/* Complains that a source is newer than what was built from it. Returns EXIT_USAGE. */
int complainChanged(const char* source, const char* built);

/* Whether a path belongs to the system's or the compiler's headers and libraries. */
int isSystemPath(const char* path);

/* An absolute path without the current folder, where it starts with that. */
const char* shortPath(const char* path);

typedef enum { AS_TEXT, AS_HTML } Markup;

/* Prints source text that starts at a display column, and returns the column after it. Tabs become
 * spaces, and what is not printable UTF-8 is spelt \xNN. With a NULL stream it only measures. */
int putSource(const char* text, int length, int column, Markup markup, FILE* stream);

/* Prints the start of a line's text, without its indentation. */
void putExcerpt(const Line* line, Markup markup, FILE* stream);

#endif
