/* The dense LU of kernels.h.
 *
 * It goes from left to right in panels of a few columns. A panel first takes all the updates of the
 * columns before it, in tiles that stay in registers, and is then factored by itself. */
#ifndef SUNTIMER_SPARSE_DENSE_LOOPS_H
#define SUNTIMER_SPARSE_DENSE_LOOPS_H

#include <math.h>

#include "kernels.h"
#include "loops.h"

/* A tall tile fills 12 of AVX2's 16 registers. */
enum { PANEL = 4, SHORT_TILE = 4, TALL_TILE = 12 };

/* The rows of a short tile in one column. Left to itself, the compiler keeps a tile in memory. */
typedef double Rows
    __attribute__((vector_size(SHORT_TILE * sizeof(double)), aligned(sizeof(double)), may_alias));

/* Takes L(rows, first..end) U(first..end, panel) from a tile of the panel, from `row` down. */
KERNEL void updateTile(size_t n, const double* a, double* panel, int columns, size_t row, int rows,
                       size_t first, size_t end) {
  Rows sums[PANEL][TALL_TILE / SHORT_TILE] = {{{0}}};
  for (size_t k = first; k < end; k++) {
    const Rows* lower = (const Rows*)(a + k * n + row);
    UNROLLED
    for (int j = 0; j < columns; j++) {
      UNROLLED
      for (int i = 0; i < rows / SHORT_TILE; i++) sums[j][i] += lower[i] * panel[j * n + k];
    }
  }
  UNROLLED
  for (int j = 0; j < columns; j++) {
    Rows* tile = (Rows*)(panel + j * n + row);
    UNROLLED
    for (int i = 0; i < rows / SHORT_TILE; i++) tile[i] -= sums[j][i];
  }
}

/* The same for one row. */
KERNEL void updateRow(size_t n, const double* a, double* panel, int columns, size_t row,
                      size_t end) {
  double sums[PANEL] = {0};
  for (size_t k = 0; k < end; k++) {
    for (int j = 0; j < columns; j++) sums[j] += a[k * n + row] * panel[j * n + k];
  }
  for (int j = 0; j < columns; j++) panel[j * n + row] -= sums[j];
}

/* Solves with the unit triangle of L that begins at (row, row). */
KERNEL void solveTriangle(size_t n, const double* a, double* panel, int columns, size_t row) {
  for (int j = 0; j < columns; j++) {
    double* x = panel + j * n + row;
    for (int k = 0; k < SHORT_TILE; k++) {
      for (int i = k + 1; i < SHORT_TILE; i++) x[i] -= a[(row + k) * n + row + i] * x[k];
    }
  }
}

/* Gives the panel its rows of U. `done` columns are factored, which is a multiple of SHORT_TILE. */
KERNEL void updateAbove(size_t n, const double* a, double* panel, int columns, size_t done) {
  size_t updated = 0; /* the rows before this have had the columns before `first` */
  size_t first = 0;
  for (size_t row = 0; row < done; row += SHORT_TILE) {
    if (row == updated && row + TALL_TILE <= done) {
      updateTile(n, a, panel, columns, row, TALL_TILE, 0, row);
      updated = row + TALL_TILE;
      first = row;
    }
    updateTile(n, a, panel, columns, row, SHORT_TILE, row < updated ? first : 0, row);
    solveTriangle(n, a, panel, columns, row);
  }
}

KERNEL void updateBelow(size_t n, const double* a, double* panel, int columns, size_t done) {
  size_t row = done;
  for (; row + TALL_TILE <= n; row += TALL_TILE)
    updateTile(n, a, panel, columns, row, TALL_TILE, 0, done);
  for (; row + SHORT_TILE <= n; row += SHORT_TILE)
    updateTile(n, a, panel, columns, row, SHORT_TILE, 0, done);
  for (; row < n; row++) updateRow(n, a, panel, columns, row, done);
}

KERNEL void exchange(double* column, size_t i, size_t k) {
  const double kept = column[i];
  column[i] = column[k];
  column[k] = kept;
}

KERNEL size_t largestFrom(size_t n, const double* column, size_t first) {
  size_t place = first;
  double largest = fabs(column[first]);
  for (size_t i = first + 1; i < n; i++) {
    if (fabs(column[i]) <= largest) continue;
    largest = fabs(column[i]);
    place = i;
  }
  return place;
}

/* Factors the columns from `done` to `end`, and exchanges the rows of all up to there. */
KERNEL size_t factorPanel(size_t n, double* a, int* pivots, size_t done, size_t end) {
  for (size_t k = done; k < end; k++) {
    double* column = a + k * n;
    const size_t pivot = largestFrom(n, column, k);
    pivots[k] = (int)pivot;
    if (column[pivot] == 0) return k + 1;
    for (size_t j = 0; j < end && pivot != k; j++) exchange(a + j * n, pivot, k);
    const double inverse = 1 / column[k];
    for (size_t i = k + 1; i < n; i++) column[i] *= inverse;
    for (size_t j = k + 1; j < end; j++) {
      double* later = a + j * n;
      const double upper = later[k];
      INDEPENDENT
      for (size_t i = k + 1; i < n; i++) later[i] -= column[i] * upper;
    }
  }
  return 0;
}

KERNEL void updatePanel(size_t n, double* a, const int* pivots, size_t first, int columns,
                        size_t done) {
  double* panel = a + first * n;
  for (size_t k = 0; k < done; k++) {
    for (int j = 0; j < columns && (size_t)pivots[k] != k; j++)
      exchange(panel + j * n, (size_t)pivots[k], k);
  }
  updateAbove(n, a, panel, columns, done);
  updateBelow(n, a, panel, columns, done);
}

KERNEL size_t factor(size_t n, double* a, int* pivots) {
  for (size_t done = 0; done < n; done += PANEL) {
    const size_t end = done + PANEL < n ? done + PANEL : n;
    if (done && end - done == PANEL) updatePanel(n, a, pivots, done, PANEL, done);
    for (size_t j = done; done && end - done < PANEL && j < end; j++)
      updatePanel(n, a, pivots, j, 1, done);
    const size_t singular = factorPanel(n, a, pivots, done, end);
    if (singular) return singular;
  }
  return 0;
}

/* Takes `columns` columns from `first` on, times their solved unknowns, from b(begin..end). */
KERNEL void eliminate(size_t n, const double* lu, double* b, size_t first, int columns,
                      size_t begin, size_t end) {
  double x[PANEL];
  for (int j = 0; j < columns; j++) x[j] = b[first + j];
  INDEPENDENT
  for (size_t i = begin; i < end; i++) {
    double sum = 0;
    for (int j = 0; j < columns; j++) sum += lu[(first + j) * n + i] * x[j];
    b[i] -= sum;
  }
}

KERNEL void solveUpper(size_t n, const double* lu, double* b, size_t first, int columns) {
  for (int k = columns - 1; k >= 0; k--) {
    const double* column = lu + (first + k) * n + first;
    b[first + k] *= 1 / column[k]; /* the division need not wait for b */
    for (int i = 0; i < k; i++) b[first + i] -= column[i] * b[first + k];
  }
  eliminate(n, lu, b, first, columns, 0, first);
}

KERNEL void solve(size_t n, const double* lu, double* b) {
  const size_t whole = n - n % PANEL;
  for (size_t k = 0; k < whole; k += PANEL) {
    solveTriangle(n, lu, b, 1, k);
    eliminate(n, lu, b, k, PANEL, k + PANEL, n);
  }
  for (size_t k = whole; k < n; k++) eliminate(n, lu, b, k, 1, k + 1, n);
  for (size_t k = n; k > whole; k--) solveUpper(n, lu, b, k - 1, 1);
  for (size_t k = whole; k > 0; k -= PANEL) solveUpper(n, lu, b, k - PANEL, PANEL);
}

#endif
