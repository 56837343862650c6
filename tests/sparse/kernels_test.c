/* Each variant of the kernels that this processor can run agrees with plain loops. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "network.h"
#include "sparse/kernels/kernels.h"

enum { MOST = 70 }; /* past several tiles and registers, with every remainder */

static const sunTimerKernels* kernels;
static double x[MOST + 1], y[MOST + 1], z[MOST + 1];

static void randomize(double* values, int count) {
  for (int i = 0; i < count; i++) values[i] = (randomPart() + 0.01) * (randomBelow(2) ? 1 : -1);
}

#define ASSERT_EACH(call, expected)                                                                \
  do {                                                                                             \
    z[n] = 7;                                                                                      \
    call;                                                                                          \
    for (int i = 0; i < n; i++) assert_true(fabs(z[i] - (expected)) <= 8 * DBL_EPSILON);           \
    assert_true(z[n] == 7);                                                                        \
  } while (0)

static void elementwise(void** state) {
  const double c[] = {0.5, -2, 0.25, 1};
  const double* vectors[] = {x, y, y, x};
  for (int n = 0; n <= MOST; n++) {
    randomize(x, n);
    randomize(y, n);
    ASSERT_EACH(kernels->combine(n, 1, c, vectors, z), 0.5 * x[i]);
    ASSERT_EACH(kernels->combine(n, 2, c, vectors, z), 0.5 * x[i] - 2 * y[i]);
    ASSERT_EACH(kernels->combine(n, 3, c, vectors, z), 0.5 * x[i] - 1.75 * y[i]);
    ASSERT_EACH(kernels->combine(n, 4, c, vectors, z), 1.5 * x[i] - 1.75 * y[i]);
    ASSERT_EACH(kernels->fill(n, 3, z), 3);
    ASSERT_EACH(kernels->multiply(n, x, y, z), x[i] * y[i]);
    ASSERT_EACH(kernels->divide(n, x, y, z), x[i] / y[i]);
    ASSERT_EACH(kernels->absolute(n, x, z), fabs(x[i]));
    ASSERT_EACH(kernels->invert(n, x, z), 1 / x[i]);
    ASSERT_EACH(kernels->addConstant(n, x, 2, z), x[i] + 2);
    memcpy(z, x, sizeof z);
    ASSERT_EACH(kernels->combine(n, 2, c, (const double*[]){y, z}, z), 0.5 * y[i] - 2 * x[i]);
  }
}

static void sums(void** state) {
  for (int n = 0; n <= MOST; n++) {
    double dot = 0, squares = 0;
    randomize(x, n);
    randomize(y, n);
    for (int i = 0; i < n; i++) {
      dot += x[i] * y[i];
      squares += pow(x[i] * y[i], 2);
    }
    assert_true(fabs(kernels->dot(n, x, y) - dot) < 1e-13);
    assert_true(fabs(kernels->weightedSquares(n, x, y) - squares) < 1e-13);
  }
}

static double matrix[MOST * MOST], factors[MOST * MOST];
static int pivots[MOST];

static void solutionsLeaveNoResidual(void** state) {
  for (int n = 1; n <= MOST; n++) {
    randomize(matrix, n * n);
    for (int i = 0; i < n - 1; i++) matrix[i * n + i] = 0; /* so rows must be exchanged */
    randomize(y, n);
    memcpy(factors, matrix, sizeof factors);
    memcpy(x, y, sizeof x);
    assert_int_equal(kernels->factor(n, factors, pivots), 0);
    for (int k = 0; k < n; k++) {
      const double kept = x[k];
      x[k] = x[pivots[k]];
      x[pivots[k]] = kept;
      for (int i = k + 1; i < n; i++) assert_true(fabs(factors[k * n + i]) <= 1 + DBL_EPSILON);
    }
    kernels->solve(n, factors, x);
    for (int i = 0; i < n; i++) {
      double residual = -y[i], size = 0;
      for (int j = 0; j < n; j++) {
        residual += matrix[j * n + i] * x[j];
        size += fabs(x[j]);
      }
      assert_true(fabs(residual) < 1e-14 * size);
    }
  }
}

static void anEmptyColumnIsNamed(void** state) {
  enum { N = 23 };
  for (int column = 0; column < N; column++) {
    randomize(factors, N * N);
    memset(&factors[(size_t)column * N], 0, N * sizeof(double));
    assert_int_equal(kernels->factor(N, factors, pivots), column + 1);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(elementwise), cmocka_unit_test(sums),
                                     cmocka_unit_test(solutionsLeaveNoResidual),
                                     cmocka_unit_test(anEmptyColumnIsNamed)};
  int failures = !sunTimerKernelsAt(0);
  networkCreate(1, 0, 0, 0);
  for (int place = 0; (kernels = sunTimerKernelsAt(place)); place++)
    failures += cmocka_run_group_tests_name(kernels->instructions, tests, NULL, NULL);
  return failures;
}
