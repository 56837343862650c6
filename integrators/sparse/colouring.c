/* Greedy colouring, 64 colours in a pass. A word for each row holds the colours that it has, so a
 * nearly full row costs no more than its entries in each pass. */
#include "colouring.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { PER_PASS = 64, NO_COLOUR = -1 };

/* The first colour of this pass that fits the column, which its rows then have; or NO_COLOUR. */
static int takeColour(const sunTimerSparse* pattern, int column, const unsigned char* ignored,
                      uint64_t* row_colours) {
  const int* first = pattern->rows + pattern->start[column];
  const int* end = pattern->rows + pattern->start[column + 1];
  uint64_t taken = 0;
  for (const int* row = first; row < end && taken != UINT64_MAX; row++) taken |= row_colours[*row];
  if (taken == UINT64_MAX) return NO_COLOUR;
  int colour = 0;
  while (taken >> colour & 1) colour++;
  for (const int* row = first; row < end; row++) {
    if (!ignored || !ignored[*row]) row_colours[*row] |= (uint64_t)1 << colour;
  }
  return colour;
}

/* Colours the `count` columns in `waiting`, and returns the number of colours. */
static int assign(const sunTimerSparse* pattern, const unsigned char* ignored, int* waiting,
                  int count, uint64_t* row_colours, int* colour_of) {
  int colours = 0;
  for (int base = 0; count > 0; base += PER_PASS) {
    memset(row_colours, 0, (size_t)pattern->row_count * sizeof *row_colours);
    int left = 0;
    for (int w = 0; w < count; w++) {
      const int column = waiting[w];
      const int colour = takeColour(pattern, column, ignored, row_colours);
      if (colour == NO_COLOUR) {
        waiting[left++] = column;
        continue;
      }
      colour_of[column] = base + colour;
      if (base + colour >= colours) colours = base + colour + 1;
    }
    count = left;
  }
  return colours;
}

static void sortByColour(const int* colour_of, int columns, sunTimerColouring* colouring) {
  int* end = colouring->start; /* of each colour, until filling it backwards makes it the start */
  for (int j = 0; j < columns; j++) {
    if (colour_of[j] != NO_COLOUR) end[colour_of[j]]++;
  }
  for (int colour = 0; colour < colouring->count; colour++) end[colour + 1] += end[colour];
  for (int j = columns - 1; j >= 0; j--) {
    if (colour_of[j] != NO_COLOUR) colouring->columns[--end[colour_of[j]]] = j;
  }
}

sunTimerSparseStatus sunTimerColour(const sunTimerSparse* pattern, const unsigned char* ignored,
                                    sunTimerColouring* colouring) {
  const int columns = pattern->column_count;
  sunTimerColouringFree(colouring);
  colouring->columns = sunTimerSparseArray((size_t)columns, sizeof *colouring->columns);
  int* colour_of = sunTimerSparseArray((size_t)columns, sizeof *colour_of);
  uint64_t* row_colours = sunTimerSparseArray((size_t)pattern->row_count, sizeof *row_colours);
  if (colouring->columns && colour_of && row_colours) {
    int count = 0;
    for (int j = 0; j < columns; j++) {
      colour_of[j] = NO_COLOUR;
      const int is_alone = ignored && ignored[j];
      if (!is_alone && pattern->start[j] < pattern->start[j + 1]) colouring->columns[count++] = j;
    }
    colouring->count = assign(pattern, ignored, colouring->columns, count, row_colours, colour_of);
    for (int j = 0; j < columns && ignored; j++) {
      if (ignored[j]) colour_of[j] = colouring->count++;
    }
    colouring->start = sunTimerSparseArray((size_t)colouring->count + 1, sizeof *colouring->start);
    if (colouring->start) sortByColour(colour_of, columns, colouring);
  }
  free(colour_of);
  free(row_colours);
  if (colouring->start) return SPARSE_OK;
  sunTimerColouringFree(colouring);
  return SPARSE_NO_MEMORY;
}

void sunTimerColouringFree(sunTimerColouring* colouring) {
  free(colouring->start);
  free(colouring->columns);
  *colouring = (sunTimerColouring){.count = 0};
}
