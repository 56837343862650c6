/* The Jacobian check's numerics, on seeded random models with analytic Jacobians. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "preload/alter/jacobian_check/differences.h"

enum { MAX_SIZE = 3000, TERMS = 4 };

typedef enum { LINEAR, SQUARE, CUBE, ABSOLUTE, RAMP, STEP, ROOT, SHAPE_COUNT } Shape;

/* Row i is the sum over its terms of factor * shape(y[column]). The first is on the diagonal. */
typedef struct {
  size_t column;
  Shape shape;
  double factor, given_factor;
} Term;

static struct {
  size_t size;
  Term terms[MAX_SIZE][TERMS];
  double y[MAX_SIZE], tolerances[MAX_SIZE];
  double noise;
  long evaluations;
  int ends_at_point;
} model;

static uint64_t seed;

static double uniform(void) {
  seed = seed * 6364136223846793005U + 1442695040888963407U;
  return (double)(seed >> 11) / 9007199254740992.0;
}

static double shapeAt(Shape shape, double y) {
  const double values[] = {y, y * y, y * y * y, fabs(y), fmax(y, 0), y > 0, sqrt(y + 1e-30)};
  return values[shape];
}

static double slopeAt(Shape shape, double y) {
  const double values[] = {1, 2 * y, 3 * y * y, y > 0 ? 1 : -1, y > 0, 0, 0.5 / sqrt(y + 1e-30)};
  return values[shape];
}

static int evaluate(void* data, const double* step, double* value) {
  (void)data;
  model.evaluations++;
  model.ends_at_point = 1;
  for (size_t i = 0; i < model.size; i++) {
    model.ends_at_point &= step[i] == 0;
    value[i] = 0;
    for (const Term* term = model.terms[i]; term < model.terms[i] + TERMS; term++)
      value[i] += term->factor * shapeAt(term->shape, model.y[term->column] + step[term->column]);
    value[i] *= 1 + model.noise * (uniform() - 0.5);
  }
  return 0;
}

static int multiply(void* data, const double* vector, double* product) {
  (void)data;
  for (size_t i = 0; i < model.size; i++) {
    product[i] = 0;
    for (const Term* term = model.terms[i]; term < model.terms[i] + TERMS; term++) {
      product[i] +=
          term->given_factor * slopeAt(term->shape, model.y[term->column]) * vector[term->column];
    }
  }
  return 0;
}

/* A rough model has kinks, and a third of its components sit on them. */
static void makeModel(size_t size, int is_rough) {
  model.size = size;
  model.noise = 0;
  model.evaluations = 0;
  for (size_t i = 0; i < size; i++) {
    model.y[i] = !is_rough ? 1 + uniform() : uniform() < 0.3 ? 0 : pow(10, 8 * uniform() - 6);
    model.tolerances[i] = 1e-6 * model.y[i] + 1e-10;
  }
  for (size_t i = 0; i < size; i++) {
    for (size_t k = 0; k < TERMS; k++) {
      const double factor =
          (k ? 100 : -100) * (is_rough ? pow(10, 6 * uniform() - 3) : 1 + uniform());
      Term term = {.column = (i + k * (size / TERMS)) % size,
                   .shape = (Shape)(uniform() * (is_rough ? SHAPE_COUNT : CUBE)),
                   .factor = factor,
                   .given_factor = factor};
      if (term.shape == ROOT && model.y[term.column] == 0) term.shape = RAMP;
      model.terms[i][k] = term;
    }
  }
}

static Mismatches check(double gamma, int newton_fails) {
  const JacobianPoint point = {.size = model.size,
                               .y = model.y,
                               .tolerances = model.tolerances,
                               .shift = 1,
                               .slope = -gamma,
                               .newton_fails = newton_fails,
                               .evaluate = evaluate,
                               .multiply = multiply};
  Mismatches found = {0};
  assert_int_equal(findMismatches(&point, &found), 0);
  assert_true(model.ends_at_point);
  return found;
}

static void rightJacobiansFitAlsoAtKinks(void** state) {
  (void)state;
  for (int trial = 0; trial < 300; trial++) {
    seed = (uint64_t)trial;
    makeModel(trial % 50 ? 4 + (size_t)trial % 20 : 300, trial % 3 != 0);
    assert_int_equal(check(1, 1).count, 0);
  }
}

static void aNoisyFunctionIsNotBlamedOnItsJacobian(void** state) {
  (void)state;
  for (int trial = 0; trial < 100; trial++) {
    seed = (uint64_t)trial;
    makeModel(20, 0);
    model.noise = pow(10, -12 + trial % 10);
    const Mismatches found = check(1, 0);
    assert_false(found.count && found.items[0].is_wrong);
  }
}

static void oneWrongEntryIsNamedWithBothValues(void** state) {
  (void)state;
  static const double flaws[] = {-1, 0, 3};
  for (int trial = 0; trial < 60; trial++) {
    seed = (uint64_t)trial;
    makeModel(trial < 3 ? MAX_SIZE : 4 + 5 * (size_t)trial, 0);
    const size_t row = (size_t)(uniform() * (double)model.size);
    Term* term = &model.terms[row][trial % TERMS];
    term->factor *= 4;
    term->given_factor = flaws[trial % 3] * term->factor;
    const Mismatches found = check(1, 0);
    const double slope = slopeAt(term->shape, model.y[term->column]);
    assert_int_equal(found.count, 1);
    assert_true(found.items[0].is_wrong);
    assert_int_equal(found.items[0].row, row);
    assert_int_equal(found.items[0].column, term->column);
    assert_true(fabs(found.items[0].given - term->given_factor * slope) < 1e-6);
    assert_true(fabs(found.items[0].differences / (term->factor * slope) - 1) < 1e-4);
    assert_true(model.evaluations < 400);
  }
}

static void approximationsAreWrongOnlyWhereNewtonFails(void** state) {
  (void)state;
  seed = 1;
  makeModel(MAX_SIZE, 0);
  for (size_t i = 0; i < model.size; i++) model.terms[i][1].given_factor *= 1.1;
  assert_false(check(1, 0).items[0].is_wrong);
  assert_true(model.evaluations < 4000);
  makeModel(20, 0);
  model.terms[3][1].given_factor *= 1.1;
  assert_true(check(1, 1).items[0].is_wrong);
}

static void anOmissionIsWrongOnlyOnStepsThatFeelIt(void** state) {
  (void)state;
  seed = 2;
  makeModel(20, 0);
  model.terms[3][1].given_factor = 0;
  const Mismatches found = check(1e-6, 0);
  assert_int_equal(found.count, 1);
  assert_false(found.items[0].is_wrong);
  assert_true(check(1, 0).items[0].is_wrong);
}

static void entriesOfABoundaryValueMayBeLeftOut(void** state) {
  (void)state;
  seed = 4;
  makeModel(20, 0);
  for (int k = 0; k < TERMS; k++) model.terms[5][k] = (Term){.column = 5, .given_factor = k == 0};
  model.terms[0][1].given_factor = 0; /* in column 5 */
  const Mismatches found = check(1, 0);
  assert_int_equal(found.count, 2);
  assert_false(found.items[0].is_wrong);
}

static void anEntryThatIsNotFiniteIsWrong(void** state) {
  (void)state;
  seed = 3;
  makeModel(20, 0);
  model.terms[7][2].given_factor = NAN;
  const Mismatches found = check(1, 0);
  assert_int_equal(found.count, 1);
  assert_true(found.items[0].is_wrong);
  assert_int_equal(found.items[0].row, 7);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(rightJacobiansFitAlsoAtKinks),
                                     cmocka_unit_test(aNoisyFunctionIsNotBlamedOnItsJacobian),
                                     cmocka_unit_test(oneWrongEntryIsNamedWithBothValues),
                                     cmocka_unit_test(approximationsAreWrongOnlyWhereNewtonFails),
                                     cmocka_unit_test(anOmissionIsWrongOnlyOnStepsThatFeelIt),
                                     cmocka_unit_test(entriesOfABoundaryValueMayBeLeftOut),
                                     cmocka_unit_test(anEntryThatIsNotFiniteIsWrong)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
