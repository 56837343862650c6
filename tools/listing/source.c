/* Source files as listings and traces show them. */
#include "source.h"

#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#include "command.h"
#include "texts.h"

enum { TAB_WIDTH = 8, MAX_SOURCE_BYTES = INT_MAX / TAB_WIDTH };

int readSource(const char* path, Source* source) {
  *source = (Source){0};
  int error = mapFile(path, &source->bytes);
  if (error) return error;
  if (source->bytes.size > MAX_SOURCE_BYTES) {
    unmapFile(&source->bytes);
    return EFBIG;
  }
  const char *at = source->bytes.data, *end = at + source->bytes.size;
  while (at < end) {
    const char* text = at;
    while (at < end && *at != '\n' && *at != '\r') at++;
    int marked = !source->line_count && at - text >= 3 && !memcmp(text, "\xef\xbb\xbf", 3);
    source->lines = need(sunTimerGrow(source->lines, source->line_count, sizeof(Line)));
    source->lines[source->line_count++] = (Line){text, (int)(at - text), marked ? 3 : 0};
    at += end - at >= 2 && at[0] == '\r' && at[1] == '\n' ? 2 : at < end;
  }
  return 0;
}

void freeSource(Source* source) {
  unmapFile(&source->bytes);
  free(source->lines);
}

int indentOf(const Line* line) {
  int offset = line->start;
  while (offset < line->length && line->text[offset] && strchr(" \t\f\v", line->text[offset])) {
    offset++;
  }
  return offset;
}

int complainChanged(const char* source, const char* built) {
  return complain("%s has changed since %s was built; build the program and run it again",
                  shortPath(source), shortPath(built));
}

int isSystemPath(const char* path) {
  static const char* const folders[] = {"/usr/include/", "/usr/lib/", "/usr/lib64/", "/lib/",
                                        "/lib64/"};
  for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
    if (startsWith(path, folders[i])) return 1;
  }
  return strstr(path, "/include/c++/") != NULL;
}

const char* shortPath(const char* path) {
  static char here[PATH_MAX];
  if (!*here && !getcwd(here, sizeof here)) return path;
  size_t length = strlen(here);
  return !strncmp(path, here, length) && path[length] == '/' ? path + length + 1 : path;
}

/* The display width of the character beyond ASCII at `text`, with its bytes in `size`; or -1. */
static int wideCharacter(const char* text, int length, int* size) {
  static locale_t utf8;
  if (!utf8) utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
  locale_t previous = uselocale(utf8);
  mbstate_t state = {0};
  wchar_t character;
  size_t bytes = mbrtowc(&character, text, (size_t)length, &state);
  int width = bytes <= 4 ? wcwidth(character) : -1;
  uselocale(previous);
  if (width >= 0) *size = (int)bytes;
  return width;
}

int putSource(const char* text, int length, int column, Markup markup, FILE* stream) {
  for (int at = 0, size; at < length; at += size) {
    unsigned char c = (unsigned char)text[at];
    size = 1;
    int width = c >= 0x80               ? wideCharacter(text + at, length - at, &size)
                : c == '\t'             ? TAB_WIDTH - column % TAB_WIDTH
                : c >= ' ' && c != 0x7f ? 1
                                        : -1;
    column += width < 0 ? 4 : width;
    if (!stream) continue;
    if (width < 0) {
      fprintf(stream, "\\x%02x", c);
    } else if (c == '\t') {
      fprintf(stream, "%*s", width, "");
    } else if (markup == AS_HTML && width == 2) {
      /* No font promises that a wide character takes two cells, so the page's style does. */
      fprintf(stream, "<u>%.*s</u>", size, text + at);
    } else if (markup == AS_HTML && strchr("<>&\"", c)) {
      fprintf(stream, "&#%d;", c);
    } else {
      for (int i = 0; i < size; i++) putc_unlocked(text[at + i], stream);
    }
  }
  return column;
}

void putExcerpt(const Line* line, Markup markup, FILE* stream) {
  enum { MOST = 60 };
  const char* text = line->text + indentOf(line);
  int length = (int)(line->text + line->length - text);
  while (length && (text[length - 1] == ' ' || text[length - 1] == '\t')) length--;
  int shown = length > MOST ? MOST - 3 : length;
  while (shown && shown < length && (text[shown] & 0xc0) == 0x80) shown--;
  putSource(text, shown, 0, markup, stream);
  if (shown < length) fputs("...", stream);
}
