/* Moves a group of columns at once, and halves a group that does not fit down to one column. */
#include "differences.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "sparse/direction.h"

enum { MAX_GROUPS = 127 }; /* a prime, so that a group meets every species of a mesh */

/* Parts of an entry: up to the first it is right, and from the second on far off. */
static const double slightly_off = 0.01, far_off = 0.25;
/* Parts of a row of Newton's matrix: from the first on a mismatch slows the iteration, and from the
 * second on it may be to blame where that fails. */
static const double harmful = 0.1, suspect = 0.002;

/* The columns first, first + stride, and so on. */
typedef struct {
  size_t first, stride;
} Group;

/* But for `point`, arrays of its size. All products and changes are for a step of `increments`. */
typedef struct {
  const JacobianPoint* point;
  double *increments, *base;
  double* row_size; /* the largest entry beside the diagonal, which in a DAE grows with 1/h */
  double *newton_row_size, *diagonal; /* of Newton's matrix */
  double* noise;                      /* of the function, by rounding */
  double *step, *product, *change;
  double *low, *high; /* the range of the estimates of `product` */
} Check;

enum { ARRAY_COUNT = 11 };

int isWorseMismatch(const Mismatch* a, const Mismatch* b) {
  return a->is_wrong != b->is_wrong ? a->is_wrong : a->weight > b->weight;
}

void addMismatch(Mismatches* mismatches, const Mismatch* mismatch) {
  Mismatch* items = mismatches->items;
  int place = 0;
  while (place < mismatches->count &&
         (items[place].row != mismatch->row || items[place].column != mismatch->column))
    place++;
  if (place == MAX_MISMATCHES) place--;
  if (place < mismatches->count && !isWorseMismatch(mismatch, &items[place])) return;
  if (place == mismatches->count) mismatches->count++;
  for (; place > 0 && isWorseMismatch(mismatch, &items[place - 1]); place--)
    items[place] = items[place - 1];
  items[place] = *mismatch;
}

static double constraintOf(const JacobianPoint* point, size_t j) {
  return point->constraints ? point->constraints[j] : 0;
}

/* Their sizes vary, so that the entries of a group do not cancel. */
static void chooseIncrements(Check* check) {
  const JacobianPoint* point = check->point;
  for (size_t j = 0; j < point->size; j++) {
    const double y = point->y[j];
    const double variation = 1 + (double)((uint32_t)j * UINT32_C(2654435761) >> 24) / 1024;
    const double size = variation * fmax(1e-7 * fabs(y), 0.05 * point->tolerances[j]);
    check->increments[j] = (y + sunTimerDirection(y, constraintOf(point, j)) * size) - y;
  }
}

static void setStep(Check* check, Group group, double scale) {
  memset(check->step, 0, check->point->size * sizeof(double));
  for (size_t j = group.first; j < check->point->size; j += group.stride)
    check->step[j] = scale * check->increments[j];
}

/* Only a step against the increments can. */
static int breaksConstraint(const Check* check, Group group) {
  const JacobianPoint* point = check->point;
  for (size_t j = group.first; j < point->size; j += group.stride) {
    const double sign = constraintOf(point, j);
    if (sign * check->step[j] < 0 && sign * (point->y[j] + check->step[j]) <= 0) return 1;
  }
  return 0;
}

/* Fills `change` from a step that is `scale` times as long. Returns 0 on success. */
static int takeDifference(Check* check, Group group, double scale) {
  const JacobianPoint* point = check->point;
  setStep(check, group, scale);
  if (breaksConstraint(check, group)) return -1;
  if (point->evaluate(point->data, check->step, check->change) != 0) return -1;
  for (size_t i = 0; i < point->size; i++)
    check->change[i] = (check->change[i] - check->base[i]) / scale;
  return 0;
}

/* Fills `product`, and the range with one difference. Returns 0 on success. */
static int measure(Check* check, Group group) {
  const JacobianPoint* point = check->point;
  setStep(check, group, 1);
  if (point->multiply(point->data, check->step, check->product) != 0) return -1;
  if (takeDifference(check, group, 1) != 0) return -1;
  memcpy(check->low, check->change, point->size * sizeof(double));
  memcpy(check->high, check->change, point->size * sizeof(double));
  return 0;
}

/* At a kink the two sides differ, and either is right. Other lengths show curvature and noise. */
static void widenRange(Check* check, Group group) {
  static const double scales[] = {-1, 0.1, -0.1, 4};
  for (size_t k = 0; k < sizeof scales / sizeof *scales; k++) {
    if (takeDifference(check, group, scales[k]) != 0) continue;
    for (size_t i = 0; i < check->point->size; i++) {
      if (!isfinite(check->change[i])) continue;
      check->low[i] = fmin(check->low[i], check->change[i]);
      check->high[i] = fmax(check->high[i], check->change[i]);
    }
  }
}

/* Finds the sizes of the rows. Returns the number of groups that could be measured. */
static size_t survey(Check* check, size_t group_count) {
  const JacobianPoint* point = check->point;
  size_t measured = 0;
  for (size_t first = 0; first < group_count; first++) {
    if (measure(check, (Group){.first = first, .stride = group_count}) != 0) continue;
    measured++;
    double relative_step = INFINITY;
    for (size_t j = first; j < point->size; j += group_count) {
      if (point->y[j] != 0) relative_step = fmin(relative_step, check->step[j] / point->y[j]);
    }
    for (size_t i = 0; i < point->size; i++) {
      if (!isfinite(check->change[i])) continue;
      const double shifted = point->shift * check->step[i];
      const double newton_entry = fmax(fabs(shifted + point->slope * check->product[i]),
                                       fabs(shifted + point->slope * check->change[i]));
      if (check->step[i] == 0)
        check->row_size[i] = fmax(check->row_size[i], fabs(check->change[i]));
      check->newton_row_size[i] = fmax(check->newton_row_size[i], newton_entry);
      if (check->step[i] != 0) check->diagonal[i] = newton_entry / fabs(check->step[i]);
      /* A term of the function is about an entry times its component. */
      check->noise[i] += fabs(check->change[i]) / relative_step;
    }
  }
  for (size_t i = 0; i < point->size; i++)
    check->noise[i] = 100 * DBL_EPSILON * (check->noise[i] + fabs(check->base[i]));
  return measured;
}

/* How far a row's product lies outside the range, if neither rounding nor the range's width can
 * explain that; else 0. */
static double excess(const Check* check, size_t row) {
  const double product = check->product[row], low = check->low[row], high = check->high[row];
  if (!isfinite(low) || !isfinite(high)) return 0;
  if (!isfinite(product)) return INFINITY;
  const double outside = fmax(low - product, product - high);
  const double size = fmax(fabs(product), fmax(fabs(low), fabs(high)));
  const double allowed = slightly_off * size + (high - low) + check->noise[row];
  return outside > allowed && outside > 1e-6 * check->row_size[row] ? outside : 0;
}

static double weightOf(const Check* check, size_t row) {
  const double outside = excess(check, row);
  return outside > 0 ? fabs(check->point->slope) * outside / check->newton_row_size[row] : 0;
}

/* The row with the weightiest mismatch, or the size if there is none. */
static size_t worstRow(const Check* check) {
  size_t worst = check->point->size;
  double largest = 0;
  for (size_t i = 0; i < check->point->size; i++) {
    const double weight = weightOf(check, i);
    if (!(weight > largest)) continue;
    largest = weight;
    worst = i;
  }
  return worst;
}

/* As a boundary value is. Newton's method never moves it, so programs leave out its entries. */
static int isHeldFixed(const Check* check, size_t component) {
  return check->row_size[component] == 0 && check->base[component] == 0;
}

/* An approximation leaves out or smooths what is small beside Newton's matrix. That is judged both
 * in the solver's norm and against the diagonal: a component that is still near zero makes every
 * coupling to it look large in the norm. No approximation turns a large entry's sign. */
static int isWrong(const Check* check, const Mismatch* mismatch) {
  const size_t row = (size_t)mismatch->row;
  const double given = mismatch->given, differences = mismatch->differences;
  const double off = fabs(given - differences);
  const double of_diagonal = fabs(check->point->slope) * off / check->diagonal[row];
  const double harm = fmin(mismatch->weight, of_diagonal);
  if (check->point->newton_fails && harm >= suspect) return 1;
  if (isHeldFixed(check, row) || isHeldFixed(check, (size_t)mismatch->column)) return 0;
  if (off < far_off * fmax(fabs(given), fabs(differences))) return 0;
  const double smaller = fmin(fabs(check->product[row]), fabs(check->low[row]));
  return harm >= harmful || (given * differences < 0 && smaller >= harmful * check->row_size[row]);
}

static void addColumn(const Check* check, size_t column, Mismatches* mismatches) {
  const double increment = check->increments[column];
  for (size_t row = 0; row < check->point->size; row++) {
    if (excess(check, row) == 0) continue;
    /* Adding 0 turns -0 into 0. */
    Mismatch mismatch = {.row = (long long)row,
                         .column = (long long)column,
                         .given = check->product[row] / increment + 0.0,
                         .differences = (check->low[row] + check->high[row]) / 2 / increment + 0.0,
                         .t = check->point->t,
                         .weight = weightOf(check, row)};
    const int is_finite = isfinite(mismatch.given);
    mismatch.is_wrong = !is_finite || isWrong(check, &mismatch);
    if (!is_finite) {
      mismatch.column = -1;
      mismatch.differences = NAN;
    }
    addMismatch(mismatches, &mismatch);
  }
}

/* The half of the group that does more to the row's mismatch. */
static Group worseHalf(Check* check, Group group, size_t row) {
  const Group even = {.first = group.first, .stride = 2 * group.stride};
  const Group odd = {.first = group.first + group.stride, .stride = 2 * group.stride};
  const double of_even = measure(check, even) ? 0 : fabs(check->product[row] - check->change[row]);
  const double of_odd = measure(check, odd) ? 0 : fabs(check->product[row] - check->change[row]);
  return of_odd > of_even ? odd : even;
}

static void checkGroup(Check* check, Group group, Mismatches* mismatches) {
  const size_t size = check->point->size;
  if (measure(check, group) != 0 || worstRow(check) == size) return;
  widenRange(check, group);
  const size_t row = worstRow(check);
  if (row == size) return;
  if (group.first + group.stride >= size) {
    addColumn(check, group.first, mismatches);
    return;
  }
  while (group.first + group.stride < size) group = worseHalf(check, group, row);
  checkGroup(check, group, mismatches);
}

int findMismatches(const JacobianPoint* point, Mismatches* mismatches) {
  const size_t size = point->size;
  double* arrays = calloc(size, ARRAY_COUNT * sizeof(double));
  if (!arrays) return -1;
  Check check = {.point = point};
  double** const members[ARRAY_COUNT] = {
      &check.increments, &check.base,  &check.row_size, &check.newton_row_size,
      &check.diagonal,   &check.noise, &check.step,     &check.product,
      &check.change,     &check.low,   &check.high};
  for (size_t i = 0; i < ARRAY_COUNT; i++) *members[i] = arrays + i * size;

  const size_t group_count = size < MAX_GROUPS ? size : MAX_GROUPS;
  chooseIncrements(&check);
  const int is_checked =
      point->evaluate(point->data, check.step, check.base) == 0 && survey(&check, group_count) > 0;
  for (size_t first = 0; is_checked && first < group_count; first++)
    checkGroup(&check, (Group){.first = first, .stride = group_count}, mismatches);

  /* A function may leave results in its user data, for the callbacks that follow it. */
  memset(check.step, 0, size * sizeof(double));
  point->evaluate(point->data, check.step, check.change);
  free(arrays);
  return is_checked ? 0 : -1;
}
