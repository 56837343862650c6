/* The frame of a page, and the escaping of all text in it. */
#include "page.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "texts.h"

/* A cell with more bytes may be broken into lines, so that its table still fits the paper. Only a
 * word with more than LONG_WORD is itself broken. */
enum { LONG_TEXT = 32, LONG_TITLE = 22, LONG_WORD = 20 };

#define BREAKS_BEFORE "+:"
#define BREAKS_AFTER "_/,"

extern const char page_html[], page_css[], page_js[];

/* Prints the frame up to a mark, and returns what follows the mark. */
static const char* putUntil(const char* frame, const char* mark, FILE* stream) {
  const char* at = strstr(frame, mark);
  fwrite(frame, 1, (size_t)(at - frame), stream);
  return at + strlen(mark);
}

void htmlBegin(const char* heading, const char* subject, FILE* stream) {
  const char* frame = putUntil(page_html, "@TITLE@", stream);
  if (*subject) htmlWrapped("", subject, " - ", stream);
  htmlText(heading, stream);
  frame = putUntil(frame, "@STYLE@", stream);
  fputs(page_css, stream);
  putUntil(frame, "@BODY@", stream);
  htmlName("<h1>", heading, "</h1>\n", stream);
}

void htmlEnd(FILE* stream) {
  const char* frame = putUntil(strstr(page_html, "</main>"), "@SCRIPT@", stream);
  fputs(page_js, stream);
  fputs(frame, stream);
}

static void putText(const char* text, int is_name, FILE* stream) {
  char* plain = plainText(text);
  for (const char* c = plain; *c; c++) {
    if (is_name && strchr(BREAKS_BEFORE, *c)) fputs("<wbr>", stream);
    if (strchr("&<>\"'", *c)) {
      fprintf(stream, "&#%d;", *c);
    } else {
      putc(*c, stream);
    }
    if (is_name && strchr(BREAKS_AFTER, *c)) fputs("<wbr>", stream);
  }
  free(plain);
}

void htmlText(const char* text, FILE* stream) { putText(text, 0, stream); }

void htmlWrapped(const char* before, const char* text, const char* after, FILE* stream) {
  fputs(before, stream);
  htmlText(text, stream);
  fputs(after, stream);
}

void htmlName(const char* before, const char* text, const char* after, FILE* stream) {
  fputs(before, stream);
  putText(text, 1, stream);
  fputs(after, stream);
}

void htmlRow(int depth, const char* look, const char* fill, FILE* stream) {
  fprintf(stream, "<tr class=\"%s\" data-depth=\"%d\" style=\"--depth:%d\"", look, depth, depth);
  if (fill) fprintf(stream, " data-fill=\"%s\"", fill);
  putc('>', stream);
}

static int hasLongWord(const char* text) {
  for (; *text; text++) {
    if (strcspn(text, " " BREAKS_BEFORE BREAKS_AFTER) > LONG_WORD) return 1;
  }
  return 0;
}

/* Ends a cell's start tag and prints its words. */
static void putWords(const char* text, size_t longest, FILE* stream) {
  if (hasLongWord(text)) {
    fputs(" class=\"long long-word\"", stream);
  } else if (strlen(text) > longest) {
    fputs(" class=\"long\"", stream);
  }
  htmlName(">", text, "", stream);
}

void htmlTitle(const char* text, FILE* stream) {
  fputs("<th", stream);
  putWords(text, LONG_TITLE, stream);
  fputs("</th>", stream);
}

void htmlCell(double value, const char* text, const char* remark, FILE* stream) {
  fputs("<td", stream);
  if (*text && isfinite(value)) {
    fprintf(stream, " data-value=\"%.15g\">", value);
    htmlText(text, stream);
  } else {
    putWords(text, LONG_TEXT, stream);
  }
  if (remark && *remark) htmlWrapped(" <small>", remark, "</small>", stream);
  fputs("</td>", stream);
}
