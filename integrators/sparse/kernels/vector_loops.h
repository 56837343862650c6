/* The vector operations of kernels.h. */
#ifndef SUNTIMER_SPARSE_VECTOR_LOOPS_H
#define SUNTIMER_SPARSE_VECTOR_LOOPS_H

#include <math.h>

#include "kernels.h"
#include "loops.h"

/* A compiler may not reorder a sum, so each is kept as this many, which fill several registers. */
enum { PARTIAL_SUMS = 16 };

KERNEL void combineTerms(size_t n, int terms, const double* c, const double* const* x, double* z) {
  double factors[KERNEL_MOST_TERMS];
  const double* vectors[KERNEL_MOST_TERMS];
  for (int k = 0; k < terms; k++) {
    factors[k] = c[k];
    vectors[k] = x[k];
  }
  INDEPENDENT
  for (size_t i = 0; i < n; i++) {
    double sum = factors[0] * vectors[0][i];
    for (int k = 1; k < terms; k++) sum += factors[k] * vectors[k][i];
    z[i] = sum;
  }
}

KERNEL void combine(size_t n, int terms, const double* c, const double* const* x, double* z) {
  switch (terms) {
  case 1: combineTerms(n, 1, c, x, z); break;
  case 2: combineTerms(n, 2, c, x, z); break;
  case 3: combineTerms(n, 3, c, x, z); break;
  default: combineTerms(n, KERNEL_MOST_TERMS, c, x, z); break;
  }
}

KERNEL void fill(size_t n, double c, double* z) {
  for (size_t i = 0; i < n; i++) z[i] = c;
}

KERNEL void multiply(size_t n, const double* x, const double* y, double* z) {
  INDEPENDENT
  for (size_t i = 0; i < n; i++) z[i] = x[i] * y[i];
}

KERNEL void divide(size_t n, const double* x, const double* y, double* z) {
  INDEPENDENT
  for (size_t i = 0; i < n; i++) z[i] = x[i] / y[i];
}

KERNEL void absolute(size_t n, const double* x, double* z) {
  INDEPENDENT
  for (size_t i = 0; i < n; i++) z[i] = fabs(x[i]);
}

KERNEL void invert(size_t n, const double* x, double* z) {
  INDEPENDENT
  for (size_t i = 0; i < n; i++) z[i] = 1 / x[i];
}

KERNEL void addConstant(size_t n, const double* x, double c, double* z) {
  INDEPENDENT
  for (size_t i = 0; i < n; i++) z[i] = x[i] + c;
}

KERNEL double term(double x, double y, int squares) { return squares ? (x * y) * (x * y) : x * y; }

KERNEL double sumOfProducts(size_t n, const double* x, const double* y, int squares) {
  const size_t whole = n - n % PARTIAL_SUMS;
  double sum = 0;
  if (whole) {
    double sums[PARTIAL_SUMS] = {0};
    for (size_t i = 0; i < whole; i += PARTIAL_SUMS) {
      for (int k = 0; k < PARTIAL_SUMS; k++) sums[k] += term(x[i + k], y[i + k], squares);
    }
    for (int k = 0; k < 4; k++) sum += (sums[k] + sums[k + 4]) + (sums[k + 8] + sums[k + 12]);
  }
  for (size_t i = whole; i < n; i++) sum += term(x[i], y[i], squares);
  return sum;
}

KERNEL double dot(size_t n, const double* x, const double* y) { return sumOfProducts(n, x, y, 0); }

KERNEL double weightedSquares(size_t n, const double* x, const double* w) {
  return sumOfProducts(n, x, w, 1);
}

#endif
