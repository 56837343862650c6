/* Starts with all columns as one block, and quarters the blocks until they are columns. Blocks
 * that share no row are tried together, so a level costs four evaluations for each colour.
 *
 * A nearly full row would give each block its own colour at every level. Such rows are put off to
 * a second search, in which columns of equal length are neighbours: those tend to be of one kind,
 * so the row's entries fill few blocks. */
#include "detect.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PARTS = 4, MOST_BLOCKS_IN_A_ROW = 128, NOISE_REPEATS = 2 };
/* A row that is in each of more blocks than this, of at least this width, is put off at once. */
enum { MOST_BLOCKS_IN_A_FULL_ROW = 16, LEAST_FULL_WIDTH = 64 };
enum { ROW_SKIPPED, ROW_FIRST_SEARCH, ROW_SECOND_SEARCH };

int sunTimerMostEntries(int unknowns) {
  const double most = fmax(512.0 * 512, 200.0 * unknowns);
  return (int)fmin(most, 1 << 30);
}

static void freeWork(sunTimerDetector* detector) {
  sunTimerSparseFree(&detector->blocks);
  sunTimerColouringFree(&detector->colouring);
  free(detector->answers);
  free(detector->row_stage);
  free(detector->order);
  free(detector->counts);
  free(detector->base_f);
  *detector = (sunTimerDetector){.found = detector->found, .noise = detector->noise};
}

void sunTimerDetectorFree(sunTimerDetector* detector) {
  freeWork(detector);
  sunTimerSparseFree(&detector->found);
  free(detector->noise);
  detector->noise = NULL;
}

static double distance(sunTimerReal a, sunTimerReal b) { return fabs((double)(a - b)); }

static sunTimerSparseStatus evaluateAll(sunTimerEvaluator* evaluator, sunTimerReal multiple) {
  for (int j = 0; j < evaluator->model.unknowns; j++) sunTimerEvaluatorMove(evaluator, j, multiple);
  return sunTimerEvaluate(evaluator);
}

/* Evaluates at the base, then elsewhere, then at the base again: threads or an inner iteration
 * can make a function differ from itself. In such a one, every row may be off by some roundings. */
static sunTimerSparseStatus measureNoise(sunTimerDetector* detector, sunTimerEvaluator* evaluator) {
  const int n = evaluator->model.unknowns;
  const double steps_in_a_value = 1 / cbrt(SPARSE_EPSILON);
  sunTimerSparseStatus status = sunTimerEvaluate(evaluator);
  memcpy(detector->base_f, evaluator->f, (size_t)n * sizeof *evaluator->f);
  if (!status) status = evaluateAll(evaluator, 1);
  for (int i = 0; i < n && !status; i++) {
    const double terms = distance(detector->base_f[i], 0) +
                         steps_in_a_value * distance(evaluator->f[i], detector->base_f[i]);
    if (!isfinite(terms)) status = SPARSE_RECOVERABLE;
    detector->noise[i] = (sunTimerReal)(16 * SPARSE_EPSILON * terms);
  }
  int noisy = 0;
  for (int repeat = 0; repeat < NOISE_REPEATS * (1 + 3 * noisy) && !status; repeat++) {
    status = evaluateAll(evaluator, 0);
    for (int i = 0; i < n && !status; i++) {
      const double variation = 10 * distance(evaluator->f[i], detector->base_f[i]);
      if (variation > 0) noisy = 1;
      if (variation > detector->noise[i]) detector->noise[i] = (sunTimerReal)variation;
    }
  }
  if (status || !noisy) memset(detector->noise, 0, (size_t)n * sizeof *detector->noise);
  return status;
}

/* Moves one part of each block of a colour. A part has `width` columns. */
static void moveParts(const sunTimerDetector* detector, sunTimerEvaluator* evaluator, int colour,
                      int part, long long width, sunTimerReal multiple) {
  const sunTimerColouring* colouring = &detector->colouring;
  for (int c = colouring->start[colour]; c < colouring->start[colour + 1]; c++) {
    const long long first = ((long long)colouring->columns[c] * PARTS + part) * width;
    for (long long k = first; k < first + width && k < evaluator->model.unknowns; k++) {
      sunTimerEvaluatorMove(evaluator, detector->order[k], multiple);
    }
  }
}

/* Notes the rows that changed in `answers`, and adds their number to `count`. */
static sunTimerSparseStatus tryParts(sunTimerDetector* detector, sunTimerEvaluator* evaluator,
                                     int colour, int part, long long width, long long* count) {
  const sunTimerColouring* colouring = &detector->colouring;
  const sunTimerSparse* blocks = &detector->blocks;
  const long long first_block = colouring->columns[colouring->start[colour]];
  if ((first_block * PARTS + part) * width >= evaluator->model.unknowns) return SPARSE_OK;
  moveParts(detector, evaluator, colour, part, width, 1);
  const sunTimerSparseStatus status = sunTimerEvaluate(evaluator);
  moveParts(detector, evaluator, colour, part, width, 0);
  if (status) return status;
  for (int c = colouring->start[colour]; c < colouring->start[colour + 1]; c++) {
    const int block = colouring->columns[c];
    for (int k = blocks->start[block]; k < blocks->start[block + 1]; k++) {
      const int row = blocks->rows[k];
      const double change = distance(evaluator->f[row], detector->base_f[row]);
      if (!isfinite(change)) return SPARSE_RECOVERABLE;
      const int changed = change > detector->noise[row];
      detector->answers[k] |= (unsigned char)(changed << part);
      detector->counts[row] += changed;
      *count += changed;
    }
  }
  return SPARSE_OK;
}

/* Replaces the blocks by their parts, with the rows of this stage that answered. */
static sunTimerSparseStatus splitBlocks(sunTimerDetector* detector, int parts, int count,
                                        int stage) {
  const sunTimerSparse* blocks = &detector->blocks;
  sunTimerSparse finer = {.start = NULL};
  if (sunTimerSparseCreate(&finer, blocks->row_count, parts, count, 0)) return SPARSE_NO_MEMORY;
  count = 0;
  for (int part = 0; part < parts; part++) {
    const int block = part / PARTS;
    for (int k = blocks->start[block]; k < blocks->start[block + 1]; k++) {
      const int row = blocks->rows[k];
      const int answered = detector->answers[k] >> part % PARTS & 1;
      if (answered && detector->row_stage[row] == stage) finer.rows[count++] = row;
    }
    finer.start[part + 1] = count;
  }
  sunTimerSparseMove(&detector->blocks, &finer);
  return SPARSE_OK;
}

/* Goes from blocks of PARTS * width columns to those of `width`. */
static sunTimerSparseStatus refine(sunTimerDetector* detector, sunTimerEvaluator* evaluator,
                                   long long width, int stage) {
  const int n = evaluator->model.unknowns;
  const int room = sunTimerMostEntries(n) - sunTimerSparseCount(&detector->found);
  free(detector->answers);
  detector->answers = sunTimerSparseArray((size_t)sunTimerSparseCount(&detector->blocks), 1);
  if (!detector->answers) return SPARSE_NO_MEMORY;
  memset(detector->counts, 0, (size_t)n * sizeof *detector->counts);
  sunTimerSparseStatus status = sunTimerColour(&detector->blocks, NULL, &detector->colouring);
  long long count = 0;
  for (int colour = 0; colour < detector->colouring.count && !status; colour++) {
    for (int part = 0; part < PARTS && !status; part++) {
      status = tryParts(detector, evaluator, colour, part, width, &count);
    }
    if (count > room) return SPARSE_TOO_DENSE;
  }
  if (status) return status;
  const int parts = (int)((n + width - 1) / width);
  const int shows_full_rows = parts > MOST_BLOCKS_IN_A_FULL_ROW && width >= LEAST_FULL_WIDTH;
  for (int i = 0; i < n && width > PARTS; i++) {
    const int is_full = shows_full_rows && detector->counts[i] >= n / width;
    if (is_full || detector->counts[i] > MOST_BLOCKS_IN_A_ROW) {
      detector->row_stage[i] = ROW_SECOND_SEARCH;
    }
  }
  return splitBlocks(detector, parts, (int)count, stage);
}

/* Adds the blocks, which are now the columns in `order`, to what was found. */
static sunTimerSparseStatus keepColumns(sunTimerDetector* detector) {
  const sunTimerSparse* blocks = &detector->blocks;
  const int n = blocks->row_count;
  sunTimerSparse columns = {.start = NULL};
  if (sunTimerSparseCreate(&columns, n, n, sunTimerSparseCount(blocks), 0)) return SPARSE_NO_MEMORY;
  int* place = detector->counts;
  for (int k = 0; k < n; k++) place[detector->order[k]] = k;
  int count = 0;
  for (int j = 0; j < n; j++) {
    for (int k = blocks->start[place[j]]; k < blocks->start[place[j] + 1]; k++) {
      columns.rows[count++] = blocks->rows[k];
    }
    columns.start[j + 1] = count;
  }
  const sunTimerSparseStatus status = sunTimerSparseUnite(&detector->found, &columns);
  sunTimerSparseFree(&columns);
  return status;
}

/* Orders the columns by their entries so far, and otherwise leaves them as they are. */
static void orderByLength(sunTimerDetector* detector) {
  const int n = detector->found.column_count;
  const int* start = detector->found.start;
  int* end = detector->counts; /* of the columns of each length */
  memset(end, 0, ((size_t)n + 1) * sizeof *end);
  for (int j = 0; j < n; j++) end[start[j + 1] - start[j]]++;
  for (int length = 0; length < n; length++) end[length + 1] += end[length];
  for (int j = n - 1; j >= 0; j--) detector->order[--end[start[j + 1] - start[j]]] = j;
}

static sunTimerSparseStatus search(sunTimerDetector* detector, sunTimerEvaluator* evaluator,
                                   int stage) {
  const int n = evaluator->model.unknowns;
  sunTimerSparse* blocks = &detector->blocks;
  if (sunTimerSparseCreate(blocks, n, 1, n, 0)) return SPARSE_NO_MEMORY;
  for (int i = 0; i < n; i++) {
    if (detector->row_stage[i] == stage) blocks->rows[blocks->start[1]++] = i;
  }
  if (blocks->start[1] == 0) return SPARSE_OK;
  orderByLength(detector);
  long long width = 1;
  while (width * PARTS < n) width *= PARTS;
  sunTimerSparseStatus status = SPARSE_OK;
  for (; width > 0 && !status; width /= PARTS) status = refine(detector, evaluator, width, stage);
  return status ? status : keepColumns(detector);
}

/* Omits all rows that were put off, or none. */
static sunTimerSparseStatus omitRows(sunTimerDetector* detector, int most,
                                     sunTimerOmitted* omitted) {
  const int n = detector->found.row_count;
  int count = omitted->count;
  for (int i = 0; i < n; i++) count += detector->row_stage[i] == ROW_SECOND_SEARCH;
  if (count == omitted->count || count > most) return SPARSE_OK;
  if (!omitted->is_omitted) omitted->is_omitted = sunTimerSparseArray((size_t)n, 1);
  if (!omitted->is_omitted) return SPARSE_NO_MEMORY;
  omitted->count = count;
  for (int i = 0; i < n; i++) {
    if (detector->row_stage[i] != ROW_SECOND_SEARCH) continue;
    detector->row_stage[i] = ROW_SKIPPED;
    omitted->is_omitted[i] = 1;
  }
  return SPARSE_OK;
}

sunTimerSparseStatus sunTimerDetect(sunTimerDetector* detector, sunTimerEvaluator* evaluator,
                                    const unsigned char* wanted, int most_omitted,
                                    sunTimerOmitted* omitted) {
  const int n = evaluator->model.unknowns;
  sunTimerDetectorFree(detector);
  detector->noise = sunTimerSparseArray((size_t)n, sizeof *detector->noise);
  detector->base_f = sunTimerSparseArray((size_t)n, sizeof *detector->base_f);
  detector->order = sunTimerSparseArray((size_t)n, sizeof *detector->order);
  detector->counts = sunTimerSparseArray((size_t)n + 1, sizeof *detector->counts);
  detector->row_stage = sunTimerSparseArray((size_t)n, sizeof *detector->row_stage);
  if (!detector->noise || !detector->base_f || !detector->order || !detector->counts ||
      !detector->row_stage || sunTimerSparseCreate(&detector->found, n, n, 0, 1)) {
    return SPARSE_NO_MEMORY;
  }
  for (int i = 0; i < n; i++) {
    const int is_sought = (!wanted || wanted[i]) && !(omitted->count && omitted->is_omitted[i]);
    detector->row_stage[i] = is_sought ? ROW_FIRST_SEARCH : ROW_SKIPPED;
  }
  sunTimerSparseStatus status = measureNoise(detector, evaluator);
  if (!status) status = search(detector, evaluator, ROW_FIRST_SEARCH);
  if (!status) status = omitRows(detector, most_omitted, omitted);
  if (!status) status = search(detector, evaluator, ROW_SECOND_SEARCH);
  freeWork(detector);
  return status;
}
