#include "network.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

Network network;
static uint32_t bits;

double randomPart(void) {
  bits ^= bits << 13;
  bits ^= bits >> 17;
  bits ^= bits << 5;
  return bits / 4294967296.0;
}

int randomBelow(int limit) { return (int)(randomPart() * limit); }

void networkAdd(int row, int first, int second, double coefficient) {
  assert_true(network.term_count < MOST_TERMS);
  network.terms[network.term_count++] =
      (Term){.row = row, .first = first, .second = second, .coefficient = coefficient};
}

void networkCreate(unsigned seed, int unknowns, int terms_each, int is_dae) {
  memset(&network, 0, sizeof network);
  bits = (seed + 1) * 2654435761U;
  network.unknowns = unknowns;
  network.is_dae = is_dae;
  network.shift = 0.1;
  for (int i = 0; i < unknowns; i++) {
    network.y[i] = 1 + randomPart();
    network.yp[i] = randomPart();
  }
  for (int k = 0; k < terms_each * unknowns; k++) {
    const int row = randomBelow(unknowns);
    const int first = randomBelow(unknowns);
    const int second = randomBelow(2) ? randomBelow(unknowns) : NO_FACTOR;
    networkAdd(row, first, second, pow(10, 2 * randomPart() - 1));
    network.terms[k].of_derivative = is_dae && k % 3 == 0;
  }
}

static int evaluate(void* context, double* y, double* yp, double* f) {
  if (++network.calls == network.calls_until_jump) longjmp(network.jump, 1);
  double sum = 0;
  for (int i = 0; i < network.unknowns; i++) {
    if (network.ceiling > 0 && y[i] > network.ceiling) return -1;
    sum += y[i];
  }
  for (int i = 0; i < network.unknowns; i++) f[i] = network.coupling * sum;
  for (const Term* term = network.terms; term < network.terms + network.term_count; term++) {
    f[term->row] += term->coefficient * (term->of_derivative ? yp : y)[term->first] *
                    (term->second == NO_FACTOR ? 1 : y[term->second]);
  }
  for (int i = 0; i < network.unknowns && network.noise > 0; i++) {
    f[i] *= 1 + network.noise * randomPart();
  }
  return 0;
}

static void detecting(void* context, int begins) { network.searches += begins; }

sunTimerModel networkModel(void) {
  return (sunTimerModel){.unknowns = network.unknowns,
                         .takes_derivatives = network.is_dae,
                         .evaluate = evaluate,
                         .detecting = detecting};
}

sunTimerState networkState(void) {
  for (int i = 0; i < network.unknowns; i++) {
    network.weights[i] = 1 / (1e-6 * fabs(network.y[i]) + 1e-10);
  }
  evaluate(NULL, network.y, network.yp, network.f);
  network.calls = 0;
  return (sunTimerState){.y = network.y,
                         .yp = network.is_dae ? network.yp : NULL,
                         .f = network.f,
                         .weights = network.weights,
                         .shift = network.shift};
}

static int placeOf(const sunTimerSparse* matrix, int row, int column) {
  for (int k = matrix->start[column]; k < matrix->start[column + 1]; k++) {
    if (matrix->rows[k] == row) return k;
  }
  fail_msg("the entry in row %d and column %d is missing", row, column);
  return 0;
}

/* The analytic value of each entry of `matrix`; NaN for one that the model does not have. */
static double* trueValues(const sunTimerSparse* matrix) {
  double* values = sunTimerSparseArray((size_t)sunTimerSparseCount(matrix), sizeof *values);
  for (int k = 0; k < sunTimerSparseCount(matrix); k++) values[k] = NAN;
  for (int i = 0; i < network.unknowns && !network.is_dae; i++) values[placeOf(matrix, i, i)] = 0;
  for (const Term* term = network.terms; term < network.terms + network.term_count; term++) {
    const int has_second = term->second != NO_FACTOR;
    const int columns[] = {term->first, term->second};
    const double partners[] = {(has_second ? network.y[term->second] : 1) *
                                   (term->of_derivative ? network.shift : 1),
                               (term->of_derivative ? network.yp : network.y)[term->first]};
    for (int factor = 0; factor <= has_second; factor++) {
      double* value = &values[placeOf(matrix, term->row, columns[factor])];
      *value = (isnan(*value) ? 0 : *value) + term->coefficient * partners[factor];
    }
  }
  return values;
}

void assertTruePattern(const sunTimerSparse* matrix) {
  double* values = trueValues(matrix);
  int false_entries = 0;
  for (int k = 0; k < sunTimerSparseCount(matrix); k++) false_entries += isnan(values[k]) != 0;
  free(values);
  assert_int_equal(false_entries, 0);
}

double networkError(const sunTimerSparse* matrix) {
  double* values = trueValues(matrix);
  double largest[MOST_UNKNOWNS] = {0};
  double error = 0;
  for (int k = 0; k < sunTimerSparseCount(matrix); k++) {
    largest[matrix->rows[k]] = fmax(largest[matrix->rows[k]], fabs(values[k]));
  }
  for (int k = 0; k < sunTimerSparseCount(matrix); k++) {
    assert_true(isfinite(matrix->values[k]));
    error = fmax(error, fabs(matrix->values[k] - values[k]) / largest[matrix->rows[k]]);
  }
  free(values);
  return error;
}
