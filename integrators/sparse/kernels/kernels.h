/* Vector operations and dense LU on plain arrays, with this processor's vector instructions.
 *
 * Each is written once, as loops that the compiler vectorizes, and compiled for each instruction
 * set. Their rounding differs from that of SUNDIALS' loops, and between processors. */
#ifndef SUNTIMER_SPARSE_KERNELS_H
#define SUNTIMER_SPARSE_KERNELS_H

#include <stddef.h>

/* The most vectors that one call combines. */
enum { KERNEL_MOST_TERMS = 4 };

/* X(result, name, parameters, arguments). Two arrays are the same, or do not overlap. */
/* clang-format off */
#define SUNTIMER_KERNELS(X) \
  /* z = the sum of c[k] x[k], for 1 to KERNEL_MOST_TERMS terms */ \
  X(void, combine, (size_t n, int terms, const double* c, const double* const* x, double* z), (n, terms, c, x, z)) \
  X(void, fill, (size_t n, double c, double* z), (n, c, z)) \
  X(void, multiply, (size_t n, const double* x, const double* y, double* z), (n, x, y, z)) \
  X(void, divide, (size_t n, const double* x, const double* y, double* z), (n, x, y, z)) \
  X(void, absolute, (size_t n, const double* x, double* z), (n, x, z)) \
  X(void, invert, (size_t n, const double* x, double* z), (n, x, z)) \
  X(void, addConstant, (size_t n, const double* x, double c, double* z), (n, x, c, z)) \
  /* Overwrites P b with the solution, from what `factor` has left. */ \
  X(void, solve, (size_t n, const double* lu, double* b), (n, lu, b))
#define SUNTIMER_KERNELS_WITH_RESULT(X) \
  X(double, dot, (size_t n, const double* x, const double* y), (n, x, y)) \
  /* The sum of the squares of x[i] w[i]. */ \
  X(double, weightedSquares, (size_t n, const double* x, const double* w), (n, x, w)) \
  /* Factors a matrix, stored by columns, in place as P A = L U with partial pivoting. Row k was \
   * exchanged with row pivots[k]. Returns 0, or one more than the column that has no pivot. */ \
  X(size_t, factor, (size_t n, double* a, int* pivots), (n, a, pivots))
/* clang-format on */

typedef struct {
  const char* instructions; /* "avx512", "avx2", or "baseline", which on AArch64 is NEON */
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define KERNEL_MEMBER(result, name, parameters, arguments) result(*name) parameters;
  SUNTIMER_KERNELS(KERNEL_MEMBER)
  SUNTIMER_KERNELS_WITH_RESULT(KERNEL_MEMBER)
#undef KERNEL_MEMBER
} sunTimerKernels;

/* The variants that this processor can run, the fastest first; NULL after the last. */
const sunTimerKernels* sunTimerKernelsAt(int place);

#endif
