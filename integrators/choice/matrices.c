/* Reads and fills SUNDIALS' dense, band and sparse matrices. */
#include "matrices.h"

#include <limits.h>
#include <stdint.h>
#include <string.h>

#include "sundials/call/layouts.h"

static long long indexAt(const sunTimerFunctions* functions, const void* indices, long long k) {
  return functions->index_bytes == 4 ? ((const int32_t*)indices)[k] : ((const int64_t*)indices)[k];
}

static void copyIndices(const sunTimerFunctions* functions, const int* from, int count, void* to) {
  if (functions->index_bytes == 4) {
    for (int k = 0; k < count; k++) ((int32_t*)to)[k] = from[k];
  } else {
    for (int k = 0; k < count; k++) ((int64_t*)to)[k] = from[k];
  }
}

/* Where column j of a band matrix would have its row 0. */
static long long bandColumn(sunTimerBand band, int j) {
  const long long stored_upper = (long long)band.upper + band.lower;
  return j * (stored_upper + band.lower + 1) + stored_upper - j;
}

static sunTimerBand offeredBand(const sunTimerOffer* offer) {
  const long long widest = offer->length - 1;
  return (sunTimerBand){.upper = (int)(offer->upper < widest ? offer->upper : widest),
                        .lower = (int)(offer->lower < widest ? offer->lower : widest)};
}

void* sunTimerNewBand(const sunTimerFunctions* functions, int n, sunTimerBand band, void* context) {
  const sunTimerIndex stored_upper = (sunTimerIndex)band.upper + band.lower;
  return functions->SUNBandMatrixStorage(n, band.upper, band.lower, stored_upper, context);
}

void* sunTimerNewOffered(const sunTimerFunctions* functions, const sunTimerOffer* offer,
                         sunTimerMatrixKind kind, void* context) {
  const sunTimerIndex n = (sunTimerIndex)offer->length;
  if (kind == SUNTIMER_DENSE_MATRIX) return functions->SUNDenseMatrix(n, n, context);
  if (kind == SUNTIMER_SPARSE_MATRIX) {
    return functions->SUNSparseMatrix(n, n, (sunTimerIndex)offer->nonzeros, offer->by_rows,
                                      context);
  }
  return sunTimerNewBand(functions, (int)n, offeredBand(offer), context);
}

/* Entries outside the matrix are a failure of the program's function. */
static sunTimerSparseStatus readSparse(const sunTimerFunctions* functions, int n, int by_rows,
                                       void* matrix, sunTimerSparse* result) {
  const void* starts = functions->SUNSparseMatrix_IndexPointers(matrix);
  const void* indices = functions->SUNSparseMatrix_IndexValues(matrix);
  const long long count = indexAt(functions, starts, n);
  if (count < 0 || count > INT_MAX || indexAt(functions, starts, 0) != 0) return SPARSE_FAILED;
  sunTimerSparseStatus status = sunTimerSparseCreate(result, n, n, (int)count, 1);
  for (int j = 0; j < n && !status; j++) {
    result->start[j + 1] = (int)indexAt(functions, starts, j + 1);
    if (result->start[j + 1] < result->start[j]) status = SPARSE_FAILED;
  }
  for (int k = 0; k < count && !status; k++) {
    result->rows[k] = (int)indexAt(functions, indices, k);
    if (result->rows[k] < 0 || result->rows[k] >= n) status = SPARSE_FAILED;
  }
  if (status) return status;
  memcpy(result->values, functions->SUNSparseMatrix_Data(matrix), count * sizeof *result->values);

  for (int turns = by_rows ? 1 : 2; turns > 0; turns--) { /* which also sorts */
    sunTimerSparse transpose = {.start = NULL};
    if (sunTimerSparseTranspose(result, &transpose)) return SPARSE_NO_MEMORY;
    sunTimerSparseMove(result, &transpose);
  }
  sunTimerSparseSumRepeats(result);
  return SPARSE_OK;
}

/* Counts the nonzeros of a band matrix, or with no `band` of a dense one, and stores them if there
 * is a `result`. */
static long long scan(const sunTimerFunctions* functions, void* matrix, int n,
                      const sunTimerBand* band, sunTimerSparse* result) {
  long long count = 0;
  for (int j = 0; j < n; j++) {
    const sunTimerReal* diagonal =
        band ? functions->SUNBandMatrix_Column(matrix, j)
             : functions->SUNDenseMatrix_Data(matrix) + (long long)j * n + j;
    const int end = band && band->lower < n - j ? j + band->lower + 1 : n;
    for (int i = band && j > band->upper ? j - band->upper : 0; i < end; i++) {
      if (diagonal[i - j] == 0) continue;
      if (result) {
        result->rows[count] = i;
        result->values[count] = diagonal[i - j];
      }
      count++;
    }
    if (result) result->start[j + 1] = (int)count;
  }
  return count;
}

static sunTimerSparseStatus readOffered(const sunTimerFunctions* functions,
                                        const sunTimerOffer* offer, sunTimerMatrixKind kind,
                                        void* matrix, sunTimerSparse* result) {
  const int n = (int)offer->length;
  if (kind == SUNTIMER_SPARSE_MATRIX)
    return readSparse(functions, n, offer->by_rows, matrix, result);
  const sunTimerBand widths = offeredBand(offer);
  const sunTimerBand* band = kind == SUNTIMER_BAND_MATRIX ? &widths : NULL;
  const long long count = scan(functions, matrix, n, band, NULL);
  if (count > INT_MAX || sunTimerSparseCreate(result, n, n, (int)count, 1)) return SPARSE_NO_MEMORY;
  scan(functions, matrix, n, band, result);
  return SPARSE_OK;
}

sunTimerSparseStatus sunTimerImport(const sunTimerFunctions* functions, const sunTimerOffer* offer,
                                    sunTimerMatrixKind kind, void* matrix, sunTimerSparse* target) {
  sunTimerSparse fresh = {.start = NULL};
  sunTimerSparseStatus status = readOffered(functions, offer, kind, matrix, &fresh);
  if (!status) status = sunTimerSparseUnite(&fresh, target);
  if (!status) sunTimerSparseMove(target, &fresh);
  sunTimerSparseFree(&fresh);
  return status;
}

sunTimerSparseStatus sunTimerImportAsItIs(const sunTimerFunctions* functions,
                                          sunTimerMatrixKind kind, void* matrix,
                                          sunTimerSparse* target) {
  sunTimerOffer shape = {.length = target->column_count};
  if (kind == SUNTIMER_SPARSE_MATRIX) shape.by_rows = functions->SUNSparseMatrix_SparseType(matrix);
  if (kind == SUNTIMER_BAND_MATRIX) {
    shape.upper = sunTimerIndexValue(functions, functions->SUNBandMatrix_UpperBandwidth(matrix));
    shape.lower = sunTimerIndexValue(functions, functions->SUNBandMatrix_LowerBandwidth(matrix));
  }
  return sunTimerImport(functions, &shape, kind, matrix, target);
}

void sunTimerFillDense(const sunTimerFunctions* functions, const sunTimerSparse* source,
                       void* matrix) {
  sunTimerReal* data = functions->SUNDenseMatrix_Data(matrix);
  for (int j = 0; j < source->column_count; j++) {
    for (int k = source->start[j]; k < source->start[j + 1]; k++) {
      data[(long long)j * source->row_count + source->rows[k]] = source->values[k];
    }
  }
}

void sunTimerFillSparse(const sunTimerFunctions* functions, const sunTimerSparse* source,
                        void* matrix) {
  const int count = sunTimerSparseCount(source);
  copyIndices(functions, source->start, source->column_count + 1,
              functions->SUNSparseMatrix_IndexPointers(matrix));
  copyIndices(functions, source->rows, count, functions->SUNSparseMatrix_IndexValues(matrix));
  memcpy(functions->SUNSparseMatrix_Data(matrix), source->values, count * sizeof *source->values);
}

sunTimerBand sunTimerBandOf(const sunTimerSpec* spec, const sunTimerSparse* pattern) {
  sunTimerBand band;
  sunTimerSparseBandwidths(pattern, &band.upper, &band.lower);
  if (spec->mu != CHOICE_UNSET) band.upper = spec->mu;
  if (spec->ml != CHOICE_UNSET) band.lower = spec->ml;
  return band;
}

sunTimerSparseStatus sunTimerResizeBand(const sunTimerFunctions* functions, void* matrix, int n,
                                        sunTimerBand band, void* context) {
  void* other = sunTimerNewBand(functions, n, band, context);
  if (!other) return SPARSE_NO_MEMORY;
  sunTimerMatrixSwap(matrix, other);
  functions->SUNMatDestroy(other);
  return SPARSE_OK;
}

void sunTimerFillBand(const sunTimerFunctions* functions, const sunTimerSparse* source,
                      sunTimerReal shift, sunTimerReal scale, sunTimerBand band, void* matrix) {
  sunTimerReal* data = functions->SUNBandMatrix_Data(matrix);
  for (int j = 0; j < source->column_count; j++) {
    const long long column = bandColumn(band, j);
    data[column + j] = shift;
    for (int k = source->start[j]; k < source->start[j + 1]; k++) {
      const int i = source->rows[k];
      if (j - i <= band.upper && i - j <= band.lower) data[column + i] += scale * source->values[k];
    }
  }
}
