/* Augmenting paths, over the largest entries of each row first and then over ever smaller ones. */
#include "matching.h"

#include <math.h>
#include <stdlib.h>

enum { NONE = -1 };

typedef struct {
  sunTimerSparse rows; /* the transpose, with each entry as a part of its row's largest */
  int *row_of, *column_of;
  int *queue, *reached_from, *visit; /* of the search */
  int search;
} Matcher;

static void scaleRows(sunTimerSparse* rows, const sunTimerReal* weights) {
  for (int i = 0; i < rows->column_count; i++) {
    sunTimerReal largest = 0;
    for (int k = rows->start[i]; k < rows->start[i + 1]; k++) {
      rows->values[k] = (sunTimerReal)fabs((double)(rows->values[k] / weights[rows->rows[k]]));
      if (rows->values[k] > largest) largest = rows->values[k];
    }
    for (int k = rows->start[i]; k < rows->start[i + 1] && largest > 0; k++) {
      rows->values[k] /= largest;
    }
  }
}

/* Shifts each row on the path that ends at a free column to its next column. */
static void augment(Matcher* matcher, int column) {
  while (column != NONE) {
    const int row = matcher->reached_from[column];
    const int released = matcher->column_of[row];
    matcher->row_of[column] = row;
    matcher->column_of[row] = column;
    column = released;
  }
}

/* Columns from which one search found no way stay visited until another succeeds. */
static void matchRow(Matcher* matcher, int first_row, double threshold) {
  const sunTimerSparse* rows = &matcher->rows;
  int queued = 1;
  matcher->queue[0] = first_row;
  for (int next = 0; next < queued; next++) {
    const int row = matcher->queue[next];
    for (int k = rows->start[row]; k < rows->start[row + 1]; k++) {
      const int column = rows->rows[k];
      if (!(rows->values[k] > threshold) || matcher->visit[column] == matcher->search) continue;
      matcher->visit[column] = matcher->search;
      matcher->reached_from[column] = row;
      if (matcher->row_of[column] == NONE) {
        augment(matcher, column);
        matcher->search++;
        return;
      }
      matcher->queue[queued++] = matcher->row_of[column];
    }
  }
}

static sunTimerSparseStatus matchAll(Matcher* matcher) {
  static const double thresholds[] = {0.99, 0.5, 0.1, 1e-2, 1e-4, 1e-8, 0};
  const sunTimerSparse* rows = &matcher->rows;
  const int n = rows->column_count;
  for (int i = 0; i < n; i++) {
    matcher->row_of[i] = NONE;
    for (int k = rows->start[i]; k < rows->start[i + 1]; k++) {
      if (rows->rows[k] == i && rows->values[k] > 0.1) matcher->row_of[i] = i;
    }
    matcher->column_of[i] = matcher->row_of[i];
  }
  for (size_t pass = 0; pass < sizeof thresholds / sizeof *thresholds; pass++) {
    matcher->search++;
    for (int i = 0; i < n; i++) {
      if (matcher->column_of[i] == NONE) matchRow(matcher, i, thresholds[pass]);
    }
  }
  for (int i = 0; i < n; i++) {
    if (matcher->column_of[i] == NONE) return SPARSE_RECOVERABLE;
  }
  return SPARSE_OK;
}

sunTimerSparseStatus sunTimerMatchRows(const sunTimerSparse* matrix, const sunTimerReal* weights,
                                       int* row_of) {
  const size_t n = (size_t)matrix->column_count;
  int* work = sunTimerSparseArray(4 * n, sizeof *work);
  if (!work) return SPARSE_NO_MEMORY;
  Matcher matcher = {.row_of = row_of,
                     .column_of = work,
                     .queue = work + n,
                     .reached_from = work + 2 * n,
                     .visit = work + 3 * n};
  sunTimerSparseStatus status = sunTimerSparseTranspose(matrix, &matcher.rows);
  if (!status) {
    scaleRows(&matcher.rows, weights);
    status = matchAll(&matcher);
  }
  sunTimerSparseFree(&matcher.rows);
  free(work);
  return status;
}
