/* Draws a Jacobian's pattern as a grid of blocks, each as strong as it is full. */
#include "pattern.h"

#include <math.h>

#include "page.h"
#include "parts.h"
#include "plot.h"

/* Even a block with one entry must be seen. */
static const double least_opacity = 0.3;

/* The rows or the columns of a block. */
typedef struct {
  double first, count;
} Span;

static Span spanOf(const sunTimerPattern* pattern, int block) {
  const double first = sunTimerBlockStart(pattern, block);
  return (Span){.first = first, .count = sunTimerBlockStart(pattern, block + 1) - first};
}

static void putSpan(const char* kind, Span span, FILE* stream) {
  if (span.count > 1) {
    fprintf(stream, "%ss %.0f to %.0f", kind, span.first, span.first + span.count - 1);
  } else {
    fprintf(stream, "%s %.0f", kind, span.first);
  }
}

static void putFullLines(const char* kind, const sunTimerFullLines* full, Span span, FILE* stream) {
  for (const sunTimerLine* line = full->lines; line < full->lines + full->count; line++) {
    const double place = (double)line->index - span.first;
    if (place < 0 || place >= span.count) continue;
    fprintf(stream, "; %s %lld", kind, line->index);
    if (line->name) htmlWrapped(" (", line->name, ")", stream);
    fprintf(stream, " has %lld nonzeros", line->nonzeros);
  }
}

static void putBlock(const sunTimerPattern* pattern, int row, int column, FILE* stream) {
  const int density = pattern->density[row][column];
  const Span rows = spanOf(pattern, row), columns = spanOf(pattern, column);
  fprintf(stream,
          "<rect x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\" fill-opacity=\"%.2f\" "
          "data-figures=\"",
          columns.first, rows.first, columns.count, rows.count,
          least_opacity + (1 - least_opacity) * density / SUNTIMER_FULL_DENSITY);
  putSpan("row", rows, stream);
  fputs(", ", stream);
  putSpan("column", columns, stream);
  putFullLines("row", &pattern->full_rows, rows, stream);
  putFullLines("column", &pattern->full_columns, columns, stream);
  fputs("\"/>\n", stream);
}

/* Each stands at the middle of its row or column. `edge` is the CSS property that places it. */
static void putIndices(const sunTimerPattern* pattern, const char* edge, FILE* stream) {
  const double unknowns = (double)pattern->unknowns;
  double ticks[MAX_TICKS];
  const int count = findTicks(&(Scale){.high = fmax(unknowns - 1, 1)}, ticks);
  for (int i = 0; i < count; i++) {
    if (ticks[i] != floor(ticks[i]) || ticks[i] >= unknowns) continue;
    fprintf(stream, "<span style=\"%s:%.2f%%\">%g</span>", edge, 100 * (ticks[i] + 0.5) / unknowns,
            ticks[i]);
  }
}

void htmlPattern(const sunTimerPattern* pattern, FILE* stream) {
  if (!pattern->unknowns || !pattern->grid_size) return;
  fprintf(stream,
          "<h3>The Jacobian's pattern</h3>\n<figure class=\"pattern %s\"><div class=\"axis\">",
          partFill(PART_JACOBIAN));
  putIndices(pattern, "left", stream);
  fputs("</div>\n<div class=\"blocks\">", stream);
  putIndices(pattern, "top", stream);
  fprintf(stream,
          "<svg role=\"group\" aria-label=\"%lld nonzeros in %lld rows\" "
          "viewBox=\"0 0 %lld %lld\">\n",
          pattern->nonzeros, pattern->unknowns, pattern->unknowns, pattern->unknowns);
  for (int row = 0; row < pattern->grid_size; row++) {
    for (int column = 0; column < pattern->grid_size; column++) {
      if (pattern->density[row][column]) putBlock(pattern, row, column, stream);
    }
  }
  fputs("</svg></div>\n<p class=\"note\">Row i is the equation of y[i], and column j is its "
        "dependence on y[j]. Both count from 0. ",
        stream);
  fputs(
      pattern->unknowns > pattern->grid_size
          ? "A square is a block of entries: blank if all are zero, and stronger the fuller it is."
          : "A square is one entry.",
      stream);
  fputs(" <span class=\"hint\">Point at one for its place.</span></p></figure>\n", stream);
}
