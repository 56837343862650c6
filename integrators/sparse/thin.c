/* Forms a Jacobian column by column, and never holds more of it than is kept. */
#include "thin.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The step may grow this much while the Jacobian is in use. */
static const double step_growth = 100;

/* For a refresh. A row with more entries than LONG_ROW would force as many groups in each class. */
enum { LONG_ROW = 80, LEAST_SAVING = 3 /* times fewer evaluations */, CLASSES = 8, NO_CLASS = -1 };
static const double class_ratio = 100;

static double weightedChange(const sunTimerEvaluator* evaluator, const sunTimerState* state,
                             int row) {
  return fabs((double)((evaluator->f[row] - state->f[row]) * state->weights[row]));
}

/* Stores column j, and returns 0 if it does not fit before the entry `end`. */
static int keepColumn(const sunTimerEvaluator* evaluator, const sunTimerState* state, int j,
                      double threshold, int end, sunTimerSparse* matrix) {
  int count = matrix->start[j];
  for (int i = 0; i < matrix->row_count; i++) {
    if (i != j && !(weightedChange(evaluator, state, i) > threshold)) continue;
    if (count == end) return 0;
    matrix->rows[count] = i;
    matrix->values[count++] = (evaluator->f[i] - state->f[i]) / evaluator->step[j];
  }
  matrix->start[j + 1] = count;
  return 1;
}

sunTimerSparseStatus sunTimerThinJacobian(sunTimerEvaluator* evaluator, const sunTimerState* state,
                                          double drop, int most, sunTimerSparse* matrix) {
  const int n = evaluator->model.unknowns;
  if (sunTimerSparseCreate(matrix, n, n, most, 1)) return SPARSE_NO_MEMORY;
  sunTimerEvaluatorPlace(evaluator, state, SPARSE_HERE);
  for (int j = 0; j < n; j++) {
    sunTimerEvaluatorMove(evaluator, j, 1);
    const sunTimerSparseStatus status = sunTimerEvaluate(evaluator);
    sunTimerEvaluatorMove(evaluator, j, 0);
    if (status) return status;
    const double identity = fabs((double)(evaluator->step[j] * state->weights[j]) * state->shift);
    const double diagonal = weightedChange(evaluator, state, j) + identity / step_growth;
    const int end = most - (n - 1 - j) * (most / n / 2); /* half a share stays for each later one */
    double threshold = drop * diagonal;
    while (!keepColumn(evaluator, state, j, threshold, end, matrix)) {
      threshold = fmax(4 * threshold, 1e-16 * diagonal + 1e-300);
    }
  }
  return SPARSE_OK;
}

static sunTimerReal diagonalOf(const sunTimerSparse* matrix, int j) {
  int k = matrix->start[j];
  while (matrix->rows[k] != j) k++;
  return matrix->values[k];
}

/* What was dropped from a column is small only beside its own diagonal, and would spoil the entries
 * of a far weaker column. So columns share an evaluation only within a class of strength. */
static int classOf(const sunTimerEvaluator* evaluator, const sunTimerState* state,
                   const sunTimerSparse* matrix, int j) {
  const double step = fabs((double)(evaluator->step[j] * state->weights[j]));
  double strength = step * (1 + fabs((double)diagonalOf(matrix, j) / state->shift));
  int number = 0;
  for (; strength >= class_ratio && number < CLASSES - 1; number++) strength /= class_ratio;
  return number;
}

/* Gives `part` the entries in short rows of the columns of one class. */
static void selectClass(const sunTimerSparse* matrix, const int* row_lengths, const int* classes,
                        int number, sunTimerSparse* part) {
  int count = 0;
  for (int j = 0; j < matrix->column_count; j++) {
    for (int k = matrix->start[j]; classes[j] == number && k < matrix->start[j + 1]; k++) {
      if (row_lengths[matrix->rows[k]] <= LONG_ROW) part->rows[count++] = matrix->rows[k];
    }
    part->start[j + 1] = count;
  }
}

static void appendGroup(sunTimerColouring* groups, const int* columns, int count) {
  const int first = groups->start[groups->count];
  memcpy(groups->columns + first, columns, (size_t)count * sizeof *columns);
  groups->start[++groups->count] = first + count;
}

/* A column whose diagonal lies in a long row stays alone. */
static sunTimerSparseStatus groupColumns(sunTimerRefresher* refresher,
                                         const sunTimerEvaluator* evaluator,
                                         const sunTimerState* state, const sunTimerSparse* matrix) {
  const int n = matrix->column_count;
  int* classes = sunTimerSparseArray((size_t)n, sizeof *classes);
  if (!classes) return SPARSE_NO_MEMORY;
  for (int j = 0; j < n; j++) {
    const int is_alone = refresher->row_lengths[j] > LONG_ROW;
    classes[j] = is_alone ? NO_CLASS : classOf(evaluator, state, matrix, j);
    if (is_alone) appendGroup(&refresher->groups, &j, 1);
  }
  sunTimerSparse part = {.start = NULL};
  sunTimerColouring colouring = {.count = 0};
  sunTimerSparseStatus status = sunTimerSparseCreate(&part, n, n, sunTimerSparseCount(matrix), 0);
  for (int number = 0; number < CLASSES && !status; number++) {
    selectClass(matrix, refresher->row_lengths, classes, number, &part);
    status = sunTimerColour(&part, NULL, &colouring);
    for (int colour = 0; colour < colouring.count; colour++) {
      const int first = colouring.start[colour];
      appendGroup(&refresher->groups, colouring.columns + first,
                  colouring.start[colour + 1] - first);
    }
  }
  sunTimerColouringFree(&colouring);
  sunTimerSparseFree(&part);
  free(classes);
  return status;
}

/* A long row has only the sum of a group's entries, so these follow their column's diagonal. */
static void refreshColumn(const sunTimerEvaluator* evaluator, const sunTimerState* state,
                          const int* row_lengths, int j, int is_alone, sunTimerSparse* matrix) {
  const double identity = fabs(state->shift) / step_growth;
  const double diagonal = (double)((evaluator->f[j] - state->f[j]) / evaluator->step[j]);
  const double factor =
      (fabs(diagonal) + identity) / (fabs((double)diagonalOf(matrix, j)) + identity);
  for (int k = matrix->start[j]; k < matrix->start[j + 1]; k++) {
    const int i = matrix->rows[k];
    if (is_alone || row_lengths[i] <= LONG_ROW) {
      matrix->values[k] = (evaluator->f[i] - state->f[i]) / evaluator->step[j];
    } else {
      matrix->values[k] *= (sunTimerReal)factor;
    }
  }
}

void sunTimerRefresherFree(sunTimerRefresher* refresher) {
  sunTimerColouringFree(&refresher->groups);
  free(refresher->row_lengths);
  refresher->row_lengths = NULL;
}

sunTimerSparseStatus sunTimerThinRefresh(sunTimerRefresher* refresher, sunTimerEvaluator* evaluator,
                                         const sunTimerState* state, sunTimerSparse* matrix) {
  const int n = matrix->column_count;
  sunTimerColouring* groups = &refresher->groups;
  sunTimerRefresherFree(refresher);
  refresher->row_lengths = sunTimerSparseArray((size_t)n, sizeof *refresher->row_lengths);
  groups->start = sunTimerSparseArray((size_t)n + 1, sizeof *groups->start);
  groups->columns = sunTimerSparseArray((size_t)n, sizeof *groups->columns);
  if (!refresher->row_lengths || !groups->start || !groups->columns) return SPARSE_NO_MEMORY;
  for (int k = 0; k < sunTimerSparseCount(matrix); k++) refresher->row_lengths[matrix->rows[k]]++;
  sunTimerEvaluatorPlace(evaluator, state, SPARSE_HERE);
  if (groupColumns(refresher, evaluator, state, matrix)) return SPARSE_NO_MEMORY;
  if (groups->count > n / LEAST_SAVING) return SPARSE_OK;

  for (int group = 0; group < groups->count; group++) {
    const int* first = groups->columns + groups->start[group];
    const int* end = groups->columns + groups->start[group + 1];
    for (const int* j = first; j < end; j++) sunTimerEvaluatorMove(evaluator, *j, 1);
    const sunTimerSparseStatus status = sunTimerEvaluate(evaluator);
    if (status) return status;
    for (const int* j = first; j < end; j++) {
      sunTimerEvaluatorMove(evaluator, *j, 0);
      refreshColumn(evaluator, state, refresher->row_lengths, *j, end - first == 1, matrix);
    }
  }
  return SPARSE_OK;
}
