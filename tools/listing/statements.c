/* From Clang's regions to marks.
 *
 * Clang says where a region starts and where the enclosing one goes on, which may be at a bracket,
 * a comment or a blank line. So this file knows C's comments, quotes and brackets, and no grammar.
 * A mark goes where a region starts and on the first word after one of `;{}:`, unless the mark
 * before it on the line has the same count. */
#include <ctype.h>
#include <string.h>

#include "listing.h"

enum { MAX_BRACES = 256 };

typedef enum { CODE, BLOCK_COMMENT, LINE_COMMENT, QUOTED } Context;

typedef struct {
  Context context;
  char quote;
  int boundary;    /* no word has come since a statement could last start */
  int parentheses; /* open ones; what stands in a macro's has no count of its own */
  int braces;
  int outer_parentheses[MAX_BRACES];
} Scanner;

static int isWord(char c) { return isalnum((unsigned char)c) || c == '_'; }

static char charAt(const Line* line, int offset) {
  return offset >= 0 && offset < line->length ? line->text[offset] : '\0';
}

/* Whether the apostrophe at `offset` separates digits, as in 1'000. */
static int inNumber(const Line* line, int offset) {
  while (isWord(charAt(line, offset - 1))) offset--;
  return isdigit((unsigned char)charAt(line, offset));
}

/* Moves over a piece of a comment, a quotation or a blank, and returns its bytes; 0 at code. The
 * opening quote is code. */
static int skip(Scanner* scanner, const Line* line, int offset) {
  char c = line->text[offset], next = charAt(line, offset + 1);
  switch (scanner->context) {
  case LINE_COMMENT: return line->length - offset;
  case BLOCK_COMMENT:
    if (c != '*' || next != '/') return 1;
    scanner->context = CODE;
    return 2;
  case QUOTED:
    if (c == scanner->quote) scanner->context = CODE;
    return c == '\\' ? 2 : 1;
  case CODE: break;
  }
  if (c == '/' && (next == '*' || next == '/')) {
    scanner->context = next == '*' ? BLOCK_COMMENT : LINE_COMMENT;
    return 2;
  }
  if (c == '"' || (c == '\'' && !inNumber(line, offset))) {
    scanner->context = QUOTED;
    scanner->quote = c;
  }
  return isspace((unsigned char)c) || c == '\\';
}

/* Follows one character of code, and says whether a statement starts with it. */
static int startsStatement(Scanner* scanner, const Line* line, int offset, int entry) {
  char c = line->text[offset];
  int starts = scanner->boundary && !scanner->parentheses && !strchr(";,){}", c);
  if (c == '(') scanner->parentheses++;
  if (c == ')' && scanner->parentheses) scanner->parentheses--;
  if (c == '{') {
    scanner->outer_parentheses[scanner->braces++ % MAX_BRACES] = scanner->parentheses;
    if (entry) scanner->parentheses = 0; /* the body of a function or a lambda */
  }
  if (c == '}' && scanner->braces) {
    scanner->parentheses = scanner->outer_parentheses[--scanner->braces % MAX_BRACES];
  }
  int label = c == ':' && charAt(line, offset - 1) != ':' && charAt(line, offset + 1) != ':';
  scanner->boundary = c == ';' || c == '{' || c == '}' || label;
  return starts;
}

static void mark(ListedFile* file, int line, int offset, long long count) {
  const Mark* last = file->mark_count ? &file->marks[file->mark_count - 1] : NULL;
  if (!last || last->line != line || last->count != count) addMark(file, line, offset, count);
}

void markStatements(ListedFile* file, const Segment* segments, int count) {
  Scanner scanner = {.context = CODE};
  Segment current = {-1, 0, -1, 0};
  int next = 0;
  int directive = 0, marks_before = 0, has_statement = 0;

  for (int index = 0; index < file->source.line_count; index++) {
    const Line* line = &file->source.lines[index];
    if (!directive && scanner.context == CODE && charAt(line, indentOf(line)) == '#') {
      directive = 1;
      marks_before = file->mark_count;
      has_statement = 0;
    }
    for (int offset = line->start, skipped; offset < line->length; offset += skipped) {
      skipped = skip(&scanner, line, offset);
      if (skipped) continue;
      skipped = 1;
      while (next < count && (segments[next].line < index ||
                              (segments[next].line == index && segments[next].offset <= offset))) {
        current = segments[next++];
      }
      int entry = current.entry && current.line == index && current.offset == offset;
      int starts = !directive && startsStatement(&scanner, line, offset, entry);
      has_statement |= line->text[offset] == ';';
      if ((entry || starts) && current.count >= 0) mark(file, index, offset, current.count);
    }
    if (charAt(line, line->length - 1) == '\\') continue;
    if (scanner.context != BLOCK_COMMENT) scanner.context = CODE;
    /* A macro that is a constant or an expression is counted where it is used. */
    if (directive && !has_statement) file->mark_count = marks_before;
    directive = 0;
  }
}
