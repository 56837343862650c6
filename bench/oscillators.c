/* A model for advice.py whose right-hand side is dear and whose Jacobian is full: Kuramoto's
 * oscillators, each pulled hard towards all the others.
 *
 *   y[i]' = (1 + sin(t)) frequency[i] + coupling / n * sum over j of sin(y[j] - y[i])
 *
 * The pulls cancel in the sum over i, which therefore has a closed form. */
#include <math.h>
#include <stdlib.h>

#include "../examples/common/driver.h"

enum { COUNT = 80, END = 20 };
static const double coupling = 1000;

static double frequency(int i) { return 1 + (double)i / COUNT; }

static void start(Problem* problem, sunrealtype* y) {
  (void)problem;
  for (int i = 0; i < COUNT; i++) y[i] = sin(i);
}

static int advance(Problem* problem, void* cvode, int output, N_Vector y) {
  sunrealtype t = END;
  (void)problem, (void)output;
  return CVode(cvode, t, y, &t, CV_NORMAL);
}

static int rhs(sunrealtype t, N_Vector state, N_Vector rate, void* data) {
  const sunrealtype* y = N_VGetArrayPointer(state);
  (void)data;
  for (int i = 0; i < COUNT; i++) {
    double pull = 0;
    for (int j = 0; j < COUNT; j++) pull += sin(y[j] - y[i]);
    N_VGetArrayPointer(rate)[i] = (1 + sin(t)) * frequency(i) + coupling / COUNT * pull;
  }
  return 0;
}

static int jacobian(sunrealtype t, N_Vector state, N_Vector rate, SUNMatrix matrix, void* data,
                    N_Vector work1, N_Vector work2, N_Vector work3) {
  const sunrealtype* y = N_VGetArrayPointer(state);
  (void)t, (void)rate, (void)data, (void)work1, (void)work2, (void)work3;
  for (int i = 0; i < COUNT; i++) {
    double row[COUNT];
    double sum = 0;
    for (int j = 0; j < COUNT; j++) sum += row[j] = coupling / COUNT * cos(y[j] - y[i]);
    row[i] -= sum;
    for (int j = 0; j < COUNT; j++) putEntry(matrix, i, j, row[j]);
  }
  return 0;
}

int main(void) {
  Problem problem = {.unknowns = COUNT,
                     .half_bandwidth = COUNT - 1,
                     .nonzeros = COUNT * COUNT,
                     .rtol = 1e-6,
                     .atol = 1e-8,
                     .outputs = 1,
                     .start = start,
                     .advance = advance,
                     .rhs = rhs,
                     .jacobian = jacobian};
  sunrealtype* y = solveProblem(&problem, "dense");
  if (!y) return 1;
  double sum = 0;
  double exact = 0;
  for (int i = 0; i < COUNT; i++) {
    sum += y[i];
    exact += sin(i) + (END + 1 - cos(END)) * frequency(i);
  }
  free(y);
  return judgeError(worseError(0, sum, exact, 0), 1e-3);
}
