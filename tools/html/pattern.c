/* Draws a Jacobian's pattern as a grid of blocks, each as strong as it is full. */
#include "pattern.h"

#include "parts.h"

/* Even a block with one entry must be seen. */
static const double least_opacity = 0.3;

static void putBlocks(const sunTimerPattern* pattern, FILE* stream) {
  for (int row = 0; row < pattern->grid_size; row++) {
    for (int column = 0; column < pattern->grid_size; column++) {
      const double density = (double)pattern->density[row][column] / SUNTIMER_FULL_DENSITY;
      if (density == 0) continue;
      fprintf(stream, "<rect x=\"%d\" y=\"%d\" width=\"1\" height=\"1\" opacity=\"%.2f\"/>", column,
              row, least_opacity + (1 - least_opacity) * density);
    }
  }
}

void htmlPattern(const sunTimerPattern* pattern, FILE* stream) {
  if (!pattern->unknowns || !pattern->grid_size) return;
  fprintf(stream,
          "<h3>The Jacobian's pattern</h3>\n<figure class=\"pattern %s\"><svg role=\"img\" "
          "aria-label=\"%lld nonzeros in %lld rows\" viewBox=\"0 0 %d %d\">",
          partFill(PART_JACOBIAN), pattern->nonzeros, pattern->unknowns, pattern->grid_size,
          pattern->grid_size);
  putBlocks(pattern, stream);
  fprintf(stream, "</svg>\n<p class=\"note\">%lld rows and columns, from the top left. ",
          pattern->unknowns);
  if (pattern->unknowns > pattern->grid_size) {
    fprintf(stream,
            "A square is a block of about %.0f each way: blank if it is all zero, and "
            "stronger the fuller it is.",
            (double)pattern->unknowns / pattern->grid_size);
  } else {
    fputs("A square is one entry.", stream);
  }
  fputs("</p></figure>\n", stream);
}
