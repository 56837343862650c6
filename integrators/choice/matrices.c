/* Reads and fills SUNDIALS' dense, band and sparse matrices. */
#include "matrices.h"

#include <limits.h>
#include <stdint.h>
#include <string.h>

/* A band that nobody asked for must not take the machine's memory: 2 GiB of doubles. */
static const double most_band_entries = 1 << 28;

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

void* sunTimerNewOffered(const sunTimerFunctions* functions, const sunTimerOffer* offer,
                         sunTimerMatrixKind kind, void* context) {
  const long long n = offer->length;
  if (kind == CHOICE_DENSE_MATRIX) return sunTimerNewDense(functions, n, context);
  if (kind == CHOICE_SPARSE_MATRIX) {
    return sunTimerNewSparse(functions, n, offer->nonzeros, offer->by_rows, context);
  }
  const sunTimerBand band = offeredBand(offer);
  return sunTimerNewBand(functions, n, band.upper, band.lower, context);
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
static long long scan(const sunTimerReal* data, int n, const sunTimerBand* band,
                      sunTimerSparse* result) {
  long long count = 0;
  for (int j = 0; j < n; j++) {
    const long long column = band ? bandColumn(*band, j) : (long long)j * n;
    const int end = band && band->lower < n - j ? j + band->lower + 1 : n;
    for (int i = band && j > band->upper ? j - band->upper : 0; i < end; i++) {
      if (data[column + i] == 0) continue;
      if (result) {
        result->rows[count] = i;
        result->values[count] = data[column + i];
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
  if (kind == CHOICE_SPARSE_MATRIX) return readSparse(functions, n, offer->by_rows, matrix, result);
  const sunTimerBand widths = offeredBand(offer);
  const sunTimerBand* band = kind == CHOICE_BAND_MATRIX ? &widths : NULL;
  const sunTimerReal* data =
      band ? functions->SUNBandMatrix_Data(matrix) : functions->SUNDenseMatrix_Data(matrix);
  const long long count = scan(data, n, band, NULL);
  if (count > INT_MAX || sunTimerSparseCreate(result, n, n, (int)count, 1)) return SPARSE_NO_MEMORY;
  scan(data, n, band, result);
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
  if (n * (band.upper + 2.0 * band.lower + 1) > most_band_entries) return SPARSE_TOO_WIDE;
  void* other = sunTimerNewBand(functions, n, band.upper, band.lower, context);
  if (!other) return SPARSE_NO_MEMORY;
  void** content = matrix; /* the first member of a matrix, in every release */
  void** other_content = other;
  void* old = *content;
  *content = *other_content;
  *other_content = old;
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
