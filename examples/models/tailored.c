/* The expert's linear solver: the true pattern, coloured differences, and KLU with AMD.
 * With a second argument, the program also writes that pattern as a Matrix Market file. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sunlinsol/sunlinsol_klu.h>

#include "model.h"

typedef struct {
  int row, column;
} Entry;

static int n, nonzeros, colours;
static Entry* entries;          /* by column, then row */
static int *first, *colour_of;  /* of each column */
static int *order, *colour_end; /* the columns by colour */
static sunrealtype *moved_y, *moved_yp, *moved_f;

static void addEntry(int row, int column) {
  if (entries) entries[nonzeros] = (Entry){.row = row, .column = column};
  nonzeros++;
}

static int byColumn(const void* left, const void* right) {
  const Entry *a = left, *b = right;
  return a->column != b->column ? a->column - b->column : a->row - b->row;
}

static void collectPattern(void) {
  modelPattern(addEntry);
  entries = allocate((size_t)nonzeros, sizeof *entries);
  nonzeros = 0;
  modelPattern(addEntry);
  qsort(entries, (size_t)nonzeros, sizeof *entries, byColumn);
  const int named = nonzeros;
  nonzeros = 0;
  first = allocate((size_t)n + 1, sizeof *first);
  for (int k = 0; k < named; k++) {
    if (nonzeros && byColumn(&entries[k], &entries[nonzeros - 1]) == 0) continue;
    entries[nonzeros++] = entries[k];
    first[entries[k].column + 1] = nonzeros;
  }
}

/* Fills one colour after the other with all columns that share no row with its earlier ones. */
static void colourColumns(void) {
  int* row_colour = allocate((size_t)n, sizeof *row_colour);
  colour_of = allocate((size_t)n, sizeof *colour_of);
  order = allocate((size_t)n, sizeof *order);
  colour_end = allocate((size_t)n + 1, sizeof *colour_end);
  for (int done = 0; done < n; colour_end[colours] = done) {
    colours++;
    for (int j = 0; j < n; j++) {
      int fits = !colour_of[j];
      for (int k = first[j]; fits && k < first[j + 1]; k++) {
        fits = row_colour[entries[k].row] != colours;
      }
      if (!fits) continue;
      for (int k = first[j]; k < first[j + 1]; k++) row_colour[entries[k].row] = colours;
      colour_of[j] = colours;
      order[done++] = j;
    }
  }
  free(row_colour);
}

static void jacobian(const Point* point, SUNMatrix matrix) {
  for (int j = 0; j <= n; j++) SM_INDEXPTRS_S(matrix)[j] = first[j];
  memcpy(moved_y, point->y, (size_t)n * sizeof *moved_y);
  if (point->yp) memcpy(moved_yp, point->yp, (size_t)n * sizeof *moved_yp);
  for (int colour = 1; colour <= colours; colour++) {
    for (int c = colour_end[colour - 1]; c < colour_end[colour]; c++) {
      moved_y[order[c]] += point->increments[order[c]];
      if (point->yp) moved_yp[order[c]] += point->cj * point->increments[order[c]];
    }
    modelFunction(point->t, moved_y, moved_yp, moved_f);
    for (int c = colour_end[colour - 1]; c < colour_end[colour]; c++) {
      const int j = order[c];
      for (int k = first[j]; k < first[j + 1]; k++) {
        const int i = entries[k].row;
        SM_INDEXVALS_S(matrix)[k] = i;
        SM_DATA_S(matrix)[k] = (moved_f[i] - point->f[i]) / point->increments[j];
      }
      moved_y[j] = point->y[j];
      if (point->yp) moved_yp[j] = point->yp[j];
    }
  }
}

static void writePattern(const char* path) {
  FILE* file = fopen(path, "w");
  if (file) {
    fprintf(file, "%%%%MatrixMarket matrix coordinate pattern general\n%d %d %d\n", n, n, nonzeros);
    for (int k = 0; k < nonzeros; k++) {
      fprintf(file, "%d %d\n", entries[k].row + 1, entries[k].column + 1);
    }
  }
  if (!file || fclose(file)) {
    perror(path);
    exit(1);
  }
}

Linear linearCreate(const Model* model, N_Vector y, const char* pattern_path) {
  n = model->unknowns;
  collectPattern();
  colourColumns();
  if (pattern_path) writePattern(pattern_path);
  moved_y = allocate((size_t)n, sizeof *moved_y);
  moved_yp = allocate((size_t)n, sizeof *moved_yp);
  moved_f = allocate((size_t)n, sizeof *moved_f);

  Linear linear = {.matrix = SUNSparseMatrix(n, n, nonzeros, CSC_MAT, y->sunctx),
                   .jacobian = jacobian};
  linear.solver = SUNLinSol_KLU(y, linear.matrix, y->sunctx);
  SUNLinSol_KLUSetOrdering(linear.solver, 0);
  return linear;
}

void linearFree(Linear* linear) {
  SUNLinSolFree(linear->solver);
  SUNMatDestroy(linear->matrix);
  void* const arrays[] = {entries, first, colour_of, order, colour_end, moved_y, moved_yp, moved_f};
  for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i]);
}
