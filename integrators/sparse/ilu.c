/* Gaussian elimination, one row at a time, that forgets entries. */
#include "ilu.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The row that is being eliminated. Its values are in ilu->row, at the columns that it owns. */
typedef struct {
  int index;
  int waiting; /* columns left of the diagonal, as a heap in ilu->waiting */
  int right;   /* columns right of it, in ilu->right */
  double threshold;
} Row;

static void freeTriangle(sunTimerTriangle* triangle) {
  free(triangle->start);
  free(triangle->columns);
  free(triangle->values);
}

void sunTimerIluFree(sunTimerIlu* ilu) {
  freeTriangle(&ilu->lower);
  freeTriangle(&ilu->upper);
  free(ilu->inverse_diagonal);
  free(ilu->owner);
  memset(ilu, 0, sizeof *ilu);
}

static sunTimerSparseStatus allocate(sunTimerIlu* ilu, int unknowns) {
  const size_t n = (size_t)unknowns;
  sunTimerIluFree(ilu);
  ilu->lower.start = sunTimerSparseArray(n + 1, sizeof *ilu->lower.start);
  ilu->upper.start = sunTimerSparseArray(n + 1, sizeof *ilu->upper.start);
  ilu->inverse_diagonal = sunTimerSparseArray(3 * n, sizeof *ilu->inverse_diagonal);
  ilu->owner = sunTimerSparseArray(3 * n, sizeof *ilu->owner);
  if (!ilu->lower.start || !ilu->upper.start || !ilu->inverse_diagonal || !ilu->owner) {
    return SPARSE_NO_MEMORY;
  }
  ilu->row = ilu->inverse_diagonal + n;
  ilu->tolerances = ilu->inverse_diagonal + 2 * n;
  ilu->waiting = ilu->owner + n;
  ilu->right = ilu->owner + 2 * n;
  ilu->unknowns = unknowns;
  return SPARSE_OK;
}

/* Begins a row, with room for `count` entries. */
static sunTimerSparseStatus beginRow(sunTimerTriangle* triangle, int row, int count) {
  const long long needed = (long long)triangle->start[row] + count;
  triangle->start[row + 1] = triangle->start[row];
  if (needed <= triangle->capacity) return SPARSE_OK;
  if (2 * needed > INT_MAX) return SPARSE_NO_MEMORY;
  int* columns = realloc(triangle->columns, 2 * (size_t)needed * sizeof *columns);
  if (columns) triangle->columns = columns;
  sunTimerReal* values = realloc(triangle->values, 2 * (size_t)needed * sizeof *values);
  if (values) triangle->values = values;
  if (!columns || !values) return SPARSE_NO_MEMORY;
  triangle->capacity = (int)(2 * needed);
  return SPARSE_OK;
}

static void append(sunTimerTriangle* triangle, int row, int column, sunTimerReal value) {
  const int k = triangle->start[row + 1]++;
  triangle->columns[k] = column;
  triangle->values[k] = value;
}

static inline void addEntry(sunTimerIlu* ilu, Row* row, int column, sunTimerReal value) {
  ilu->owner[column] = row->index;
  ilu->row[column] = value;
  if (column > row->index) {
    ilu->right[row->right++] = column;
  } else if (column < row->index) {
    int place = row->waiting++;
    for (; place > 0 && ilu->waiting[(place - 1) / 2] > column; place = (place - 1) / 2) {
      ilu->waiting[place] = ilu->waiting[(place - 1) / 2];
    }
    ilu->waiting[place] = column;
  }
}

static int takeLeftmost(int* heap, Row* row) {
  const int leftmost = heap[0];
  const int count = --row->waiting;
  const int last = heap[count];
  int place = 0;
  for (int child = 1; child < count; child = 2 * place + 1) {
    if (child + 1 < count && heap[child + 1] < heap[child]) child++;
    if (heap[child] >= last) break;
    heap[place] = heap[child];
    place = child;
  }
  heap[place] = last;
  return leftmost;
}

static double sizeOf(const sunTimerIlu* ilu, int column, sunTimerReal value) {
  return fabs((double)(value * ilu->tolerances[column]));
}

static Row loadRow(sunTimerIlu* ilu, int index, const sunTimerSparse* matrix,
                   const sunTimerPermuted* order, const sunTimerIluSettings* settings) {
  Row row = {.index = index};
  addEntry(ilu, &row, index, (sunTimerReal)settings->shift);
  for (int k = order->start[index]; k < order->start[index + 1]; k++) {
    const sunTimerReal value = (sunTimerReal)settings->scale * matrix->values[order->sources[k]];
    if (order->columns[k] == index) {
      ilu->row[index] += value;
    } else if (settings->kind != ILU_DIAGONAL) {
      addEntry(ilu, &row, order->columns[k], value);
    }
  }
  if (settings->kind == ILU_THRESHOLD) {
    row.threshold = settings->drop * sizeOf(ilu, index, ilu->row[index]);
  }
  return row;
}

static void eliminate(sunTimerIlu* ilu, Row* row, int allows_fill) {
  const sunTimerTriangle* upper = &ilu->upper;
  while (row->waiting) {
    const int pivot = takeLeftmost(ilu->waiting, row);
    const sunTimerReal factor = ilu->row[pivot];
    if (sizeOf(ilu, pivot, factor) <= row->threshold) continue;
    append(&ilu->lower, row->index, pivot, factor);
    const int end = upper->start[pivot + 1];
    for (int k = upper->start[pivot]; k < end; k++) {
      const int column = upper->columns[k];
      if (ilu->owner[column] == row->index) {
        ilu->row[column] -= factor * upper->values[k];
      } else if (allows_fill) {
        addEntry(ilu, row, column, -factor * upper->values[k]);
      }
    }
  }
}

/* Removes the last row's entries up to this size, and returns the triangle's entries. */
static int thin(const sunTimerIlu* ilu, sunTimerTriangle* triangle, int row, double threshold) {
  const int end = triangle->start[row + 1];
  triangle->start[row + 1] = triangle->start[row];
  for (int k = triangle->start[row]; k < end; k++) {
    if (sizeOf(ilu, triangle->columns[k], triangle->values[k]) > threshold) {
      append(triangle, row, triangle->columns[k], triangle->values[k]);
    }
  }
  return triangle->start[row + 1];
}

/* Ends a row. The factors may then have `budget` entries beside the diagonal. */
static sunTimerSparseStatus storeRow(sunTimerIlu* ilu, const Row* row, double budget) {
  const int i = row->index;
  const sunTimerReal inverse = 1 / ilu->row[i];
  if (!isfinite(inverse) || inverse == 0) return SPARSE_RECOVERABLE;
  ilu->inverse_diagonal[i] = inverse;
  for (int k = 0; k < row->right; k++) {
    const int column = ilu->right[k];
    if (sizeOf(ilu, column, ilu->row[column]) <= row->threshold) continue;
    append(&ilu->upper, i, column, ilu->row[column]);
  }
  double threshold = fmax(row->threshold, 1e-16 * sizeOf(ilu, i, ilu->row[i]) + 1e-300);
  double entries = (double)ilu->lower.start[i + 1] + ilu->upper.start[i + 1];
  while (entries > budget) {
    threshold *= 4;
    entries = (double)thin(ilu, &ilu->lower, i, threshold) + thin(ilu, &ilu->upper, i, threshold);
  }
  for (int k = ilu->upper.start[i]; k < ilu->upper.start[i + 1]; k++) {
    ilu->upper.values[k] *= inverse;
  }
  return SPARSE_OK;
}

sunTimerSparseStatus sunTimerIluFactor(sunTimerIlu* ilu, const sunTimerSparse* matrix,
                                       const sunTimerPermuted* order,
                                       const sunTimerIluSettings* settings) {
  const int n = matrix->column_count;
  const int allows_fill = settings->kind == ILU_THRESHOLD;
  if (ilu->unknowns != n && allocate(ilu, n)) return SPARSE_NO_MEMORY;
  for (int j = 0; j < n; j++) {
    ilu->owner[j] = -1;
    ilu->tolerances[j] = 1 / settings->weights[order->column_order[j]];
  }
  for (int i = 0; i < n; i++) {
    if (beginRow(&ilu->lower, i, i) || beginRow(&ilu->upper, i, n - i)) return SPARSE_NO_MEMORY;
    Row row = loadRow(ilu, i, matrix, order, settings);
    eliminate(ilu, &row, allows_fill);
    const double budget = (allows_fill ? settings->fill : 1) * order->start[i + 1];
    if (storeRow(ilu, &row, budget)) return SPARSE_RECOVERABLE;
  }
  return SPARSE_OK;
}

static inline sunTimerReal rowTimes(const sunTimerTriangle* triangle, int row,
                                    const sunTimerReal* x) {
  sunTimerReal sum = 0;
  for (int k = triangle->start[row]; k < triangle->start[row + 1]; k++) {
    sum += triangle->values[k] * x[triangle->columns[k]];
  }
  return sum;
}

void sunTimerIluSolve(sunTimerIlu* ilu, const sunTimerPermuted* order, const sunTimerReal* b,
                      sunTimerReal* x) {
  sunTimerReal* work = ilu->row;
  for (int i = 0; i < ilu->unknowns; i++) {
    work[i] = (b[order->row_order[i]] - rowTimes(&ilu->lower, i, work)) * ilu->inverse_diagonal[i];
  }
  for (int i = ilu->unknowns - 1; i >= 0; i--) {
    work[i] -= rowTimes(&ilu->upper, i, work);
    x[order->column_order[i]] = work[i];
  }
}
