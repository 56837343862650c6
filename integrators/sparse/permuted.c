/* Orders a matrix's rows and columns. */
#include "permuted.h"

#include <stdlib.h>

#include "matching.h"

void sunTimerPermutedFree(sunTimerPermuted* permuted) {
  free(permuted->row_order);
  free(permuted->column_order);
  free(permuted->start);
  free(permuted->columns);
  free(permuted->sources);
  *permuted = (sunTimerPermuted){.start = NULL};
}

/* Fills `row_order` and `column_order`. `place` is work space, and so are the entries. */
static sunTimerSparseStatus chooseOrders(const sunTimerSparse* matrix, const sunTimerReal* weights,
                                         sunTimerOrdering ordering, const void* context, int* place,
                                         sunTimerPermuted* permuted) {
  const int n = matrix->column_count;
  for (int j = 0; j < n; j++) {
    permuted->row_order[j] = j;
    permuted->column_order[j] = j;
  }
  const sunTimerSparseStatus status =
      weights ? sunTimerMatchRows(matrix, weights, permuted->row_order) : SPARSE_OK;
  if (status || !ordering) return status;

  sunTimerSparse matched = {
      .row_count = n, .column_count = n, .start = matrix->start, .rows = permuted->columns};
  for (int j = 0; j < n; j++) place[permuted->row_order[j]] = j;
  for (int k = 0; k < matrix->start[n]; k++) matched.rows[k] = place[matrix->rows[k]];
  if (ordering(context, &matched, permuted->column_order)) return SPARSE_NO_MEMORY;
  for (int j = 0; j < n; j++) place[j] = permuted->row_order[permuted->column_order[j]];
  for (int j = 0; j < n; j++) permuted->row_order[j] = place[j];
  return SPARSE_OK;
}

static void sortIntoRows(const sunTimerSparse* matrix, int* place, sunTimerPermuted* permuted) {
  const int n = matrix->column_count;
  int* end = permuted->start; /* of each row, until filling it backwards makes it the start */
  for (int i = 0; i < n; i++) place[permuted->row_order[i]] = i;
  for (int k = 0; k < matrix->start[n]; k++) end[place[matrix->rows[k]]]++;
  for (int i = 0; i < n; i++) end[i + 1] += end[i];
  for (int j = n - 1; j >= 0; j--) {
    const int column = permuted->column_order[j];
    for (int k = matrix->start[column]; k < matrix->start[column + 1]; k++) {
      const int entry = --end[place[matrix->rows[k]]];
      permuted->columns[entry] = j;
      permuted->sources[entry] = k;
    }
  }
}

sunTimerSparseStatus sunTimerPermute(const sunTimerSparse* matrix, const sunTimerReal* weights,
                                     sunTimerOrdering ordering, const void* context,
                                     sunTimerPermuted* permuted) {
  const size_t n = (size_t)matrix->column_count;
  const size_t count = (size_t)sunTimerSparseCount(matrix);
  sunTimerPermutedFree(permuted);
  permuted->row_order = sunTimerSparseArray(n, sizeof *permuted->row_order);
  permuted->column_order = sunTimerSparseArray(n, sizeof *permuted->column_order);
  permuted->start = sunTimerSparseArray(n + 1, sizeof *permuted->start);
  permuted->columns = sunTimerSparseArray(count, sizeof *permuted->columns);
  permuted->sources = sunTimerSparseArray(count, sizeof *permuted->sources);
  int* place = sunTimerSparseArray(n, sizeof *place);
  sunTimerSparseStatus status = SPARSE_NO_MEMORY;
  if (permuted->row_order && permuted->column_order && permuted->start && permuted->columns &&
      permuted->sources && place) {
    status = chooseOrders(matrix, weights, ordering, context, place, permuted);
  }
  if (status) {
    sunTimerPermutedFree(permuted);
  } else {
    sortIntoRows(matrix, place, permuted);
  }
  free(place);
  return status;
}
