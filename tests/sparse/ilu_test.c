/* Incomplete factors are exact where nothing is dropped, and a breakdown is recoverable. */
#include <math.h>
#include <string.h>

#include "network.h"
#include "sparse/ilu.h"

enum { N = 60 };

static double dense[N][N];
static double weights[N];
static sunTimerSparse matrix;
static sunTimerPermuted order;
static sunTimerIlu ilu;

static int tearDown(void** state) {
  sunTimerSparseFree(&matrix);
  sunTimerPermutedFree(&order);
  sunTimerIluFree(&ilu);
  return 0;
}

/* Each row has a large entry `offset` places right of the diagonal, and some small ones. */
static void fill(unsigned seed, int offset, int small_ones) {
  networkCreate(seed, 0, 0, 0);
  memset(dense, 0, sizeof dense);
  for (int i = 0; i < N; i++) {
    weights[i] = 1 + randomPart();
    for (int k = 0; k < small_ones; k++) dense[i][randomBelow(N)] = randomPart() - 0.5;
    dense[i][i] = 0;
    dense[i][(i + offset) % N] = 10 + randomPart();
  }
}

static int reversed(const void* context, const sunTimerSparse* pattern, int* columns) {
  for (int j = 0; j < N; j++) columns[j] = N - 1 - j;
  return 0;
}

static sunTimerSparseStatus factor(sunTimerIluSettings settings, int matches,
                                   sunTimerOrdering ordering) {
  assert_int_equal(sunTimerSparseCreate(&matrix, N, N, N * N, 1), SPARSE_OK);
  for (int j = 0, count = 0; j < N; j++) {
    for (int i = 0; i < N; i++) {
      if (dense[i][j] == 0) continue;
      matrix.rows[count] = i;
      matrix.values[count++] = dense[i][j];
    }
    matrix.start[j + 1] = count;
  }
  settings.weights = weights;
  const sunTimerSparseStatus status =
      sunTimerPermute(&matrix, matches ? weights : NULL, ordering, NULL, &order);
  return status ? status : sunTimerIluFactor(&ilu, &matrix, &order, &settings);
}

/* The largest error in the solution of a system that was made from it. */
static double error(sunTimerIluSettings settings, int matches, sunTimerOrdering ordering) {
  assert_int_equal(factor(settings, matches, ordering), SPARSE_OK);
  double x[N];
  for (int i = 0; i < N; i++) {
    x[i] = settings.shift * cos(i);
    for (int j = 0; j < N; j++) x[i] += settings.scale * dense[i][j] * cos(j);
  }
  sunTimerIluSolve(&ilu, &order, x, x);
  double largest = 0;
  for (int i = 0; i < N; i++) {
    assert_true(isfinite(x[i]));
    largest = fmax(largest, fabs(x[i] - cos(i)));
  }
  return largest;
}

static int entries(void) { return ilu.lower.start[N] + ilu.upper.start[N]; }

static const sunTimerIluSettings complete = {.kind = ILU_THRESHOLD, .fill = 1000, .scale = 1};
static const sunTimerIluSettings no_fill = {.kind = ILU_PATTERN, .scale = 1};

static void withoutDroppingTheSolutionIsExact(void** state) {
  sunTimerIluSettings shifted = complete;
  shifted.shift = 1;
  shifted.scale = -0.3;
  for (unsigned seed = 0; seed < 20; seed++) {
    fill(seed, 0, 4);
    assert_true(error(shifted, 0, seed % 2 ? reversed : NULL) < 1e-13);
  }
}

static void eachKindKeepsWhatItSays(void** state) {
  fill(1, 0, 4);
  const double diagonal = error((sunTimerIluSettings){.kind = ILU_DIAGONAL, .scale = 1}, 0, NULL);
  assert_int_equal(entries(), 0);
  const double pattern = error(no_fill, 0, NULL);
  assert_int_equal(entries(), sunTimerSparseCount(&matrix) - N);
  assert_true(pattern < diagonal / 5 && diagonal < 0.2);

  sunTimerIluSettings settings = complete;
  error(settings, 0, NULL);
  const int all = entries();
  settings.drop = 1e-6;
  const double dropped = error(settings, 0, NULL);
  assert_true(entries() < all && dropped < 1e-4 && dropped > 1e-9);
  settings.fill = 1.5;
  assert_true(error(settings, 0, NULL) < pattern);
  assert_in_range(entries(), sunTimerSparseCount(&matrix), 3 * sunTimerSparseCount(&matrix) / 2);
}

static void exchangedRowsCopeWithAZeroDiagonal(void** state) {
  for (unsigned seed = 0; seed < 20; seed++) {
    fill(seed, 1 + (int)seed, 3);
    assert_int_equal(factor(no_fill, 0, NULL), SPARSE_RECOVERABLE);
    assert_true(error(no_fill, 1, NULL) < 0.02);
    assert_true(error(complete, 1, reversed) < 1e-13);
  }
}

static void aRowGivesWayToOneThatHasNoOtherEntry(void** state) {
  fill(1, 0, 0);
  dense[0][1] = 1e-3;
  dense[1][1] = 0;
  dense[1][0] = 1;
  assert_true(error(complete, 1, NULL) < 1e-9);
}

static void aBreakdownIsRecoverable(void** state) {
  fill(1, 0, 0);
  dense[7][7] = 0;
  assert_int_equal(factor(complete, 1, NULL), SPARSE_RECOVERABLE);
  dense[7][7] = NAN;
  assert_int_equal(factor(complete, 0, NULL), SPARSE_RECOVERABLE);
  dense[7][7] = 1;
  assert_true(error(complete, 0, NULL) < 1e-13);
}

#define TEST(name) cmocka_unit_test_teardown(name, tearDown)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(withoutDroppingTheSolutionIsExact), TEST(eachKindKeepsWhatItSays),
      TEST(exchangedRowsCopeWithAZeroDiagonal), TEST(aRowGivesWayToOneThatHasNoOtherEntry),
      TEST(aBreakdownIsRecoverable)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
