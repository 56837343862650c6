/* Long runs in which nothing is wrong: healthy MODEL METHOD RTOL [jacobian] */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model.h"

static void relaxation(double t, const double* y, double* f) {
  f[0] = y[1];
  f[1] = 1000 * (1 - y[0] * y[0]) * y[1] - y[0];
}

static void relaxationJacobian(const double* y, double entries[][MAX_UNKNOWNS]) {
  entries[0][1] = 1;
  entries[1][0] = -2000 * y[0] * y[1] - 1;
  entries[1][1] = 1000 * (1 - y[0] * y[0]);
}

static void oregonator(double t, const double* y, double* f) {
  f[0] = 77.27 * (y[1] + y[0] * (1 - 8.375e-6 * y[0] - y[1]));
  f[1] = (y[2] - (1 + y[0]) * y[1]) / 77.27;
  f[2] = 0.161 * (y[0] - y[2]);
}

static void neuron(double t, const double* y, double* f) {
  f[0] = 200 * (y[0] - y[0] * y[0] * y[0] / 3 - y[1] + 0.5);
  f[1] = y[0] + 0.7 - 0.8 * y[1];
}

static void brusselator(double t, const double* y, double* f) {
  f[0] = 1 + y[0] * y[0] * y[1] - 4 * y[0];
  f[1] = 3 * y[0] - y[0] * y[0] * y[1];
}

static void orbit(double t, const double* y, double* f) {
  const double cube = pow(y[0] * y[0] + y[1] * y[1], 1.5);
  f[0] = y[2];
  f[1] = y[3];
  f[2] = -y[0] / cube;
  f[3] = -y[1] / cube;
}

static void forcedSpring(double t, const double* y, double* f) {
  f[0] = y[1];
  f[1] = sin(0.7 * t) - y[0] - 0.1 * y[1];
}

/* Sunlight drives a fast radical, which vanishes at night, and two slow species. */
static void daylight(double t, const double* y, double* f) {
  const double sun = fmax(sin(t), 0), split = 50 * sun * sun * y[1], joined = 1e5 * y[0] * y[2];
  f[0] = split - joined;
  f[1] = joined - split + 0.1 * (1 - y[1]);
  f[2] = split - joined + 0.1 * (0.5 - y[2]);
}

/* A capacitor is charged through a diode. The current, which is algebraic, drives it. */
static void rectifier(double t, const double* y, double* f) {
  f[0] = y[1] - 0.2 * y[0];
  f[1] = 0.5 * log1p(exp(8 * (2 * sin(t) - y[0] - 0.1 * y[1] - 1))) - y[1];
}

static const struct {
  const char* name;
  Model model;
} models[] = {
    {"relaxation",
     {.function = relaxation,
      .jacobian = relaxationJacobian,
      .unknowns = 2,
      .start = {2, 0},
      .end = 4e4}},
    {"oregonator", {.function = oregonator, .unknowns = 3, .start = {1, 2, 3}, .end = 9000}},
    {"neuron", {.function = neuron, .unknowns = 2, .end = 200}},
    {"brusselator", {.function = brusselator, .unknowns = 2, .start = {1, 0}, .end = 4000}},
    {"orbit", {.function = orbit, .unknowns = 4, .start = {0.7, 0, 0, 1.36}, .end = 1000}},
    {"spring", {.function = forcedSpring, .unknowns = 2, .end = 8000}},
    {"daylight", {.function = daylight, .unknowns = 3, .start = {0, 1, 0.5}, .end = 600}},
    {"rectifier",
     {.function = rectifier,
      .unknowns = 2,
      .algebraic = 1,
      .marks_algebraic = 1,
      .makes_consistent = 1,
      .end = 800}},
};

int main(int argc, char** argv) {
  static const char* const methods[] = {[BY_BDF] = "bdf",
                                        [BY_ADAMS] = "adams",
                                        [BY_IDA] = "ida",
                                        [BY_DIRK] = "dirk",
                                        [BY_ERK] = "erk"};
  for (size_t i = 0; argc >= 4 && i < sizeof models / sizeof *models; i++) {
    for (int method = BY_BDF; method <= BY_ERK; method++) {
      if (strcmp(argv[1], models[i].name) != 0 || strcmp(argv[2], methods[method]) != 0) continue;
      Model model = models[i].model;
      model.method = (Method)method;
      model.rtol = strtod(argv[3], NULL);
      model.atol = model.rtol / 100;
      if (argc == 4) model.jacobian = NULL;
      solve(&model);
      return 0;
    }
  }
  return 1;
}
