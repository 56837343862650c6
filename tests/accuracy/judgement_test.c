/* Judgements near their borders, on distances that no small program gives reliably. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "accuracy/judgement.h"

/* As SUNDIALS' cvsDiurnal_FSA_kry has them without an error test on its sensitivities. */
static Difference withOtherStates(size_t other_count, double tolerances) {
  Difference difference = {.rtol = 1e-5};
  difference.distance.errors[QUANTITY_SENSITIVITY] = (Error){.tolerances = tolerances,
                                                             .relative = tolerances * 1e-5,
                                                             .count = 24,
                                                             .other_count = other_count};
  return difference;
}

static int isAccurate(size_t other_count, double tolerances) {
  const Difference own = withOtherStates(1, 2531), found = withOtherStates(other_count, tolerances);
  assert_null(whyUnfit(&(Demands){0}, &own));
  return judge(&(Demands){0}, &own, &found).is_accurate;
}

static void aFewMoreStatesWithTheSameErrorAreChance(void** state) {
  (void)state;
  assert_true(isAccurate(3, 2532));
}

static void manyMoreStatesOrALargerErrorAreNot(void** state) {
  (void)state;
  assert_false(isAccurate(12, 2532));
  assert_false(isAccurate(3, 6000));
}

/* The first is at rest under very tight tolerances, and the second is a front that comes late. */
static void ownsManyTolerancesExcuseNoLargerRelativeError(void** state) {
  (void)state;
  Difference own = {.rtol = 1e-13}, found = own;
  own.distance.errors[QUANTITY_STATE] = (Error){.tolerances = 1e5, .relative = 1e-8, .count = 9};
  found.distance.errors[QUANTITY_STATE] = (Error){.tolerances = 1e5, .relative = 1e-3, .count = 9};
  assert_false(judge(&(Demands){.accepted_error = 1e-4}, &own, &found).is_accurate);
  assert_true(judge(&(Demands){.accepted_error = 1e-2}, &own, &found).is_accurate);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(aFewMoreStatesWithTheSameErrorAreChance),
      cmocka_unit_test(manyMoreStatesOrALargerErrorAreNot),
      cmocka_unit_test(ownsManyTolerancesExcuseNoLargerRelativeError)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
