/* Makes, joins and measures sparse matrices. */
#include "matrix.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void* sunTimerSparseArray(size_t count, size_t size) { return calloc(count ? count : 1, size); }

sunTimerSparseStatus sunTimerSparseCreate(sunTimerSparse* matrix, int row_count, int column_count,
                                          int capacity, int has_values) {
  sunTimerSparseFree(matrix);
  matrix->row_count = row_count;
  matrix->column_count = column_count;
  matrix->start = sunTimerSparseArray((size_t)column_count + 1, sizeof *matrix->start);
  matrix->rows = sunTimerSparseArray((size_t)capacity, sizeof *matrix->rows);
  if (has_values) matrix->values = sunTimerSparseArray((size_t)capacity, sizeof *matrix->values);
  if (matrix->start && matrix->rows && (matrix->values || !has_values)) return SPARSE_OK;
  sunTimerSparseFree(matrix);
  return SPARSE_NO_MEMORY;
}

void sunTimerSparseFree(sunTimerSparse* matrix) {
  free(matrix->start);
  free(matrix->rows);
  free(matrix->values);
  memset(matrix, 0, sizeof *matrix);
}

void sunTimerSparseMove(sunTimerSparse* matrix, sunTimerSparse* other) {
  sunTimerSparseFree(matrix);
  *matrix = *other;
  *other = (sunTimerSparse){.start = NULL};
}

int sunTimerSparseCount(const sunTimerSparse* matrix) {
  return matrix->start ? matrix->start[matrix->column_count] : 0;
}

sunTimerSparseStatus sunTimerSparseTranspose(const sunTimerSparse* matrix,
                                             sunTimerSparse* transpose) {
  const int count = sunTimerSparseCount(matrix);
  if (sunTimerSparseCreate(transpose, matrix->column_count, matrix->row_count, count,
                           matrix->values != NULL)) {
    return SPARSE_NO_MEMORY;
  }
  int* end = transpose->start; /* of each column, until filling it backwards makes it the start */
  for (int k = 0; k < count; k++) end[matrix->rows[k]]++;
  for (int i = 0; i < matrix->row_count; i++) end[i + 1] += end[i];
  for (int j = matrix->column_count - 1; j >= 0; j--) {
    for (int k = matrix->start[j]; k < matrix->start[j + 1]; k++) {
      const int place = --end[matrix->rows[k]];
      transpose->rows[place] = j;
      if (matrix->values) transpose->values[place] = matrix->values[k];
    }
  }
  return SPARSE_OK;
}

void sunTimerSparseSumRepeats(sunTimerSparse* matrix) {
  int count = 0;
  int k = 0;
  for (int j = 0; j < matrix->column_count; j++) {
    for (int last = -1; k < matrix->start[j + 1]; k++) {
      if (matrix->rows[k] == last) {
        if (matrix->values) matrix->values[count - 1] += matrix->values[k];
        continue;
      }
      last = matrix->rows[k];
      if (matrix->values) matrix->values[count] = matrix->values[k];
      matrix->rows[count++] = last;
    }
    matrix->start[j + 1] = count;
  }
}

static int rowAt(const sunTimerSparse* matrix, int column, int k) {
  return k < matrix->start[column + 1] ? matrix->rows[k] : INT_MAX;
}

sunTimerSparseStatus sunTimerSparseUnite(sunTimerSparse* matrix, const sunTimerSparse* other) {
  const long long most = (long long)sunTimerSparseCount(matrix) + sunTimerSparseCount(other);
  sunTimerSparse sum = {.start = NULL};
  if (most > INT_MAX ||
      sunTimerSparseCreate(&sum, matrix->row_count, matrix->column_count, (int)most, 1)) {
    return SPARSE_NO_MEMORY;
  }
  int count = 0;
  for (int j = 0; j < matrix->column_count; j++) {
    int mine = matrix->start[j];
    int theirs = other->start[j];
    for (;; count++) {
      const int my_row = rowAt(matrix, j, mine);
      const int their_row = rowAt(other, j, theirs);
      const int row = my_row < their_row ? my_row : their_row;
      if (row == INT_MAX) break;
      sum.rows[count] = row;
      if (my_row == row) sum.values[count] = matrix->values[mine++];
      if (their_row == row) theirs++;
    }
    sum.start[j + 1] = count;
  }
  sunTimerSparseMove(matrix, &sum);
  return SPARSE_OK;
}

sunTimerSparseStatus sunTimerSparseAddDiagonal(sunTimerSparse* matrix) {
  const int n = matrix->column_count;
  sunTimerSparse diagonal = {.start = NULL};
  if (sunTimerSparseCreate(&diagonal, n, n, n, 0)) return SPARSE_NO_MEMORY;
  for (int j = 0; j < n; j++) {
    diagonal.rows[j] = j;
    diagonal.start[j + 1] = j + 1;
  }
  const sunTimerSparseStatus status = sunTimerSparseUnite(matrix, &diagonal);
  sunTimerSparseFree(&diagonal);
  return status;
}

/* False, with the work half done, if `sum` lacks an entry. */
static int addScaled(sunTimerSparse* sum, sunTimerReal scale, const sunTimerSparse* term) {
  for (int j = 0; j < term->column_count; j++) {
    int place = sum->start[j];
    for (int k = term->start[j]; k < term->start[j + 1]; k++) {
      while (rowAt(sum, j, place) < term->rows[k]) place++;
      if (rowAt(sum, j, place) != term->rows[k]) return 0;
      sum->values[place] += scale * term->values[k];
    }
  }
  return 1;
}

sunTimerSparseStatus sunTimerSparseSum(sunTimerSparse* sum, const sunTimerSparse* first,
                                       sunTimerReal scale, const sunTimerSparse* second) {
  if (!sum->start && sunTimerSparseCreate(sum, first->row_count, first->column_count, 0, 1)) {
    return SPARSE_NO_MEMORY;
  }
  for (;;) {
    memset(sum->values, 0, sunTimerSparseCount(sum) * sizeof *sum->values);
    if (addScaled(sum, 1, first) && addScaled(sum, scale, second)) return SPARSE_OK;
    if (sunTimerSparseUnite(sum, first) || sunTimerSparseUnite(sum, second)) {
      return SPARSE_NO_MEMORY;
    }
  }
}

void sunTimerSparseMultiply(const sunTimerSparse* matrix, const sunTimerReal* vector,
                            sunTimerReal* product) {
  memset(product, 0, matrix->row_count * sizeof *product);
  for (int j = 0; j < matrix->column_count; j++) {
    const sunTimerReal factor = vector[j];
    for (int k = matrix->start[j]; k < matrix->start[j + 1]; k++) {
      product[matrix->rows[k]] += matrix->values[k] * factor;
    }
  }
}

void sunTimerSparseMultiplySizes(const sunTimerSparse* matrix, const sunTimerReal* vector,
                                 sunTimerReal* product) {
  memset(product, 0, matrix->row_count * sizeof *product);
  for (int j = 0; j < matrix->column_count; j++) {
    const sunTimerReal factor = vector[j];
    for (int k = matrix->start[j]; k < matrix->start[j + 1]; k++) {
      product[matrix->rows[k]] += (sunTimerReal)fabs((double)(matrix->values[k] * factor));
    }
  }
}

void sunTimerSparseBandwidths(const sunTimerSparse* matrix, int* upper, int* lower) {
  *upper = 0;
  *lower = 0;
  for (int j = 0; j < matrix->column_count; j++) {
    if (matrix->start[j] == matrix->start[j + 1]) continue;
    const int above = j - matrix->rows[matrix->start[j]];
    const int below = matrix->rows[matrix->start[j + 1] - 1] - j;
    if (above > *upper) *upper = above;
    if (below > *lower) *lower = below;
  }
}
