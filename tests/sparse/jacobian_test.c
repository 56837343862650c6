/* Detected patterns are the true ones, and difference Jacobians the analytic ones. */
#include <math.h>

#include "network.h"

static sunTimerJacobian jacobian;

static int tearDown(void** state) {
  sunTimerJacobianFree(&jacobian);
  return 0;
}

static sunTimerSparseStatus update(void) {
  const sunTimerState state = networkState();
  return sunTimerJacobianUpdate(&jacobian, &state);
}

static void start(void) {
  const sunTimerModel model = networkModel();
  sunTimerJacobianFree(&jacobian);
  assert_int_equal(sunTimerJacobianCreate(&jacobian, &model), SPARSE_OK);
}

static void assertRight(double tolerance) {
  assert_int_equal(update(), SPARSE_OK);
  assertTruePattern(&jacobian.matrix);
  const double error = networkError(&jacobian.matrix);
  if (!(error < tolerance)) fail_msg("an entry is off by %g", error);
}

static void createChain(int unknowns) {
  networkCreate(1, unknowns, 0, 0);
  for (int i = 0; i < unknowns; i++) {
    networkAdd(i, i, i, -2);
    if (i > 0) networkAdd(i, i - 1, NO_FACTOR, 1);
    if (i < unknowns - 1) networkAdd(i, i + 1, NO_FACTOR, 1);
  }
}

static void randomOdesAndDaesComeOutRight(void** state) {
  for (unsigned seed = 0; seed < 80; seed++) {
    networkCreate(seed, seed < 20 ? 1 + (int)seed : 5 * (int)seed, 1 + (int)seed % 4, seed % 2);
    start();
    assertRight(1e-4);
    for (int i = 0; i < network.unknowns; i++) network.y[i] *= 0.5 + randomPart();
    assertRight(1e-4);
    assert_int_equal(network.calls, jacobian.differences.colouring.count + 1);
    assert_int_equal(network.searches, 1);
  }
}

static void productsOfZerosHideNothing(void** state) {
  for (unsigned seed = 0; seed < 10; seed++) {
    networkCreate(seed, 300, 3, 0);
    for (int i = 0; i < network.unknowns; i++) network.y[i] *= seed && i % 10 == 0;
    start();
    assert_int_equal(update(), SPARSE_OK);
    assertTruePattern(&jacobian.matrix);
  }
}

static void aBandTakesFewEvaluations(void** state) {
  createChain(MOST_UNKNOWNS);
  start();
  assertRight(1e-6);
  assert_int_equal(jacobian.differences.colouring.count, 3);
  assert_in_range(network.calls, 1, 80);
}

static void lateEntriesAreAdded(void** state) {
  for (unsigned seed = 0; seed < 20; seed++) {
    networkCreate(seed, 200, 2, seed % 2);
    start();
    for (int round = 1; round <= 4; round++) {
      assertRight(1e-4);
      assert_int_equal(jacobian.revision, round);
      const int row = randomBelow(200);
      for (int k = 0; k < 3; k++) networkAdd(row, randomBelow(200), NO_FACTOR, 2);
    }
  }
}

static void aDaeGainsEvenATinyEntry(void** state) {
  networkCreate(1, 20, 0, 1);
  for (int i = 0; i < 20; i++) networkAdd(i, i, NO_FACTOR, 2);
  for (int i = 0; i < 20; i++) networkAdd(0, i, NO_FACTOR, 1);
  start();
  assertRight(1e-4);
  networkAdd(7, 15, NO_FACTOR, 1e-6);
  assertRight(1e-4);
}

static void aKnownPatternIsOnlyChecked(void** state) {
  createChain(100);
  start();
  assertRight(1e-6);
  sunTimerSparse known = {.start = NULL};
  sunTimerSparseMove(&known, &jacobian.matrix);
  start();
  assert_int_equal(sunTimerJacobianAdd(&jacobian, &known), SPARSE_OK);
  sunTimerSparseFree(&known);
  assertRight(1e-6);
  assert_int_equal(network.calls, 3 + 1);
  networkAdd(7, 70, NO_FACTOR, 1);
  assertRight(1e-6);
}

static void aNearlyFullRowCostsItsColoursOnlyWhenItChangesShape(void** state) {
  enum { UNKNOWNS = 4000, STRIDE = 10, ENTRIES = UNKNOWNS / STRIDE };
  createChain(UNKNOWNS);
  for (int i = 5; i < UNKNOWNS - 2; i += STRIDE) networkAdd(i + 2, i, NO_FACTOR, 1);
  const int first_term = network.term_count;
  for (int i = 5; i < UNKNOWNS; i += STRIDE) networkAdd(0, i, NO_FACTOR, 1 + randomPart());
  start();
  assertRight(1e-4);
  assert_in_range(network.calls, ENTRIES, 4 * ENTRIES);

  for (int k = 1; k < network.term_count; k++) { /* all of the row but its diagonal */
    if (network.terms[k].row == 0) network.terms[k].coefficient *= 3;
  }
  assertRight(1e-4);
  assert_in_range(network.calls, 1, 10);

  for (int k = first_term; k < network.term_count; k++) network.terms[k].coefficient = randomPart();
  assertRight(1e-4);
  assert_int_equal(network.searches, 1);
}

static void aDenseJacobianIsRefusedEarlyUnlessItIsSmall(void** state) {
  createChain(MOST_UNKNOWNS);
  network.coupling = 1;
  start();
  assert_int_equal(update(), SPARSE_TOO_DENSE);
  assert_in_range(network.calls, 1, MOST_UNKNOWNS / 8);

  createChain(200);
  network.coupling = 1;
  start();
  assert_int_equal(update(), SPARSE_OK);
  assert_int_equal(sunTimerSparseCount(&jacobian.matrix), 200 * 200);
}

static void aDenseJacobianCanBeThinnedInBoundedMemory(void** state) {
  createChain(600);
  network.coupling = 1e-6;
  start();
  jacobian.drop = 1e-3;
  assertRight(1e-5);
  jacobian.drop = 0;
  assert_int_equal(update(), SPARSE_OK);
  assert_in_range(sunTimerSparseCount(&jacobian.matrix), 100000, sunTimerMostEntries(600));
}

/* Row 0 is long. Its entries are in proportion to their columns' diagonals, as a radical's are. */
static void aThinnedJacobianIsRefreshedInFewEvaluations(void** state) {
  createChain(600);
  for (int j = 2; j < network.unknowns; j++) networkAdd(0, j, j, 100);
  network.coupling = 1e-6;
  start();
  jacobian.drop = 1e-3;
  assert_int_equal(update(), SPARSE_OK);
  for (int i = 0; i < network.unknowns; i++) network.y[i] *= 1 + randomPart();
  assert_true(networkError(&jacobian.matrix) > 0.3);
  jacobian.only_refreshes = 1;
  assert_int_equal(update(), SPARSE_OK);
  assert_in_range(network.calls, 3, 12);
  assert_true(networkError(&jacobian.matrix) < 0.02);
}

static void aFunctionMayRefuseFarPoints(void** state) {
  createChain(100);
  network.y[3] = 2;
  network.ceiling = 2.00001;
  start();
  assertRight(1e-6);
  network.ceiling = 2;
  assert_int_equal(update(), SPARSE_FAILED);
}

static void noiseMakesNoEntries(void** state) {
  for (int power = 11; power <= 15; power += 2) {
    networkCreate((unsigned)power, 300, 2, 0);
    network.noise = pow(10, -power);
    start();
    for (int round = 0; round < 5; round++) assertRight(0.02);
    assert_int_equal(network.searches, 1);
  }
}

static void falseAlarmsBecomeRare(void** state) {
  createChain(100);
  start();
  assertRight(1e-6);
  for (int round = 0; round < 40; round++) {
    const sunTimerState stale = networkState();
    network.f[5] += 1e-3;
    assert_int_equal(sunTimerJacobianUpdate(&jacobian, &stale), SPARSE_OK);
  }
  assertTruePattern(&jacobian.matrix);
  assert_in_range(network.searches, 3, 20);
}

static void aJumpOutOfAnyEvaluationLeavesItUsable(void** state) {
  static int call;
  for (call = 1; call < 40; call++) {
    createChain(30);
    start();
    network.calls_until_jump = call;
    if (!setjmp(network.jump)) update();
    network.calls_until_jump = 0;
    assertRight(1e-6);
  }
}

#define TEST(name) cmocka_unit_test_teardown(name, tearDown)

int main(void) {
  const struct CMUnitTest tests[] = {TEST(randomOdesAndDaesComeOutRight),
                                     TEST(productsOfZerosHideNothing),
                                     TEST(aBandTakesFewEvaluations),
                                     TEST(lateEntriesAreAdded),
                                     TEST(aDaeGainsEvenATinyEntry),
                                     TEST(aKnownPatternIsOnlyChecked),
                                     TEST(aNearlyFullRowCostsItsColoursOnlyWhenItChangesShape),
                                     TEST(aDenseJacobianIsRefusedEarlyUnlessItIsSmall),
                                     TEST(aDenseJacobianCanBeThinnedInBoundedMemory),
                                     TEST(aThinnedJacobianIsRefreshedInFewEvaluations),
                                     TEST(aFunctionMayRefuseFarPoints),
                                     TEST(noiseMakesNoEntries),
                                     TEST(falseAlarmsBecomeRare),
                                     TEST(aJumpOutOfAnyEvaluationLeavesItUsable)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
