/* Models whose trouble looks like another, or that show a known one in a rarer form:
 * lookalikes NAME [--cured] */
#include "ailments/ailment.h"
#include "model.h"

static int is_cured;

/* A sensor follows a slow signal, with a time scale of 1e-4. */
static void sensor(double t, const double* y, double* f) {
  f[0] = -0.1 * y[0];
  f[1] = 1e4 * (y[0] + sin(t) - y[1]);
}

static Model sensorErk(void) {
  return (Model){.method = is_cured ? BY_DIRK : BY_ERK,
                 .unknowns = 2,
                 .function = sensor,
                 .start = {1, 1},
                 .end = 20,
                 .rtol = 1e-4,
                 .atol = 1e-6};
}

/* At SUNDIALS' default limit of steps. */
static Model sensorAdams(void) {
  Model model = sensorErk();
  model.method = is_cured ? BY_BDF : BY_ADAMS;
  model.max_steps = 500;
  return model;
}

static Model sensorFixedStep(void) {
  Model model = sensorErk();
  model.method = BY_ERK;
  model.end = 0.5;
  model.fixed_step = is_cured ? 1e-4 : 1e-3;
  return model;
}

/* A pendulum with its constraint on the velocity, which has index 2. */
static void pendulum(double t, const double* y, double* f) {
  f[0] = y[2];
  f[1] = y[3];
  f[2] = -y[4] * y[0];
  f[3] = -y[4] * y[1] - 9.81;
  f[4] = y[0] * y[2] + y[1] * y[3];
}

static Model pendulumIda(void) {
  return (Model){.method = BY_IDA,
                 .unknowns = 5,
                 .algebraic = 1,
                 .function = pendulum,
                 .start = {1},
                 .end = 10,
                 .rtol = 1e-6,
                 .atol = 1e-8,
                 .max_steps = 20000,
                 .marks_algebraic = 1,
                 .suppresses_algebraic = is_cured};
}

/* A filter is fed a square wave between 1 and -1. */
static double level = 1;
static void flipLevel(void) { level = -level; }

static void filter(double t, const double* y, double* f) {
  f[0] = (is_cured ? level : copysign(1, 0.5 - fmod(t, 1))) - y[0];
  f[1] = y[0] - y[1];
}

static Model squareWave(void) {
  return (Model){.method = BY_BDF,
                 .unknowns = 2,
                 .function = filter,
                 .start = {1, 0},
                 .end = 200,
                 .rtol = 1e-6,
                 .atol = 1e-9,
                 .stop_every = is_cured ? 0.5 : 0,
                 .at_stop = flipLevel};
}

/* A ball bounces on a stiff spring. Its function is continuous. */
static void ball(double t, const double* y, double* f) {
  f[0] = y[1];
  f[1] = -9.81 - 1e4 * fmin(y[0], 0);
}

static void ballJacobian(const double* y, double entries[][MAX_UNKNOWNS]) {
  entries[0][1] = 1;
  entries[1][0] = y[0] < 0 ? -1e4 : 0;
}

static Model bouncingBall(void) {
  return (Model){.method = BY_BDF,
                 .unknowns = 2,
                 .function = ball,
                 .jacobian = ballJacobian,
                 .start = {1, 0},
                 .end = 100,
                 .rtol = 1e-6,
                 .atol = 1e-9};
}

static void decay(double t, const double* y, double* f) {
  f[0] = -y[0];
  f[1] = y[0] - y[1];
}

/* As a function does whose table ends at t = 2. */
static Model tableEnds(void) {
  return (Model){.method = BY_BDF,
                 .unknowns = 2,
                 .function = decay,
                 .start = {1, 0},
                 .end = 3,
                 .rtol = 1e-6,
                 .atol = 1e-9,
                 .max_steps = 500,
                 .refuses_after = 2};
}

/* An algebraic variable jumps at t = 3. */
static void valve(double t, const double* y, double* f) {
  f[0] = y[2] - y[0];
  f[1] = -y[1];
  f[2] = y[2] - (t > 3);
}

static Model valveIda(void) {
  return (Model){.method = BY_IDA,
                 .unknowns = 3,
                 .algebraic = 1,
                 .function = valve,
                 .start = {1, 0, 0},
                 .end = 10,
                 .rtol = 1e-6,
                 .atol = 1e-8,
                 .max_steps = 500};
}

/* Full Newton steps overshoot the root, and farther each time. */
static void saturation(double t, const double* y, double* f) {
  f[0] = y[0] - 1;
  f[1] = atan(y[1]);
}

static Model overshoot(void) {
  return (Model){.method = BY_KINSOL,
                 .unknowns = 2,
                 .function = saturation,
                 .start = {2, 2},
                 .line_search = is_cured};
}

/* The solution is infinite at t = 1. */
static void square(double t, const double* y, double* f) {
  f[0] = -y[0];
  f[1] = y[1] * y[1];
}

static Model blowUp(long max_steps) {
  return (Model){.unknowns = 2,
                 .function = square,
                 .start = {1, 1},
                 .end = 2,
                 .rtol = 1e-6,
                 .atol = 1e-6,
                 .max_steps = max_steps};
}

static Model blowUpAtLimit(void) { return blowUp(500); }
static Model blowUpToOverflow(void) { return blowUp(100000); }

static const NamedModel models[] = {{"stiff-erk", sensorErk},        {"stiff-adams", sensorAdams},
                                    {"fixed-step", sensorFixedStep}, {"index-2", pendulumIda},
                                    {"square-wave", squareWave},     {"ball", bouncingBall},
                                    {"table-ends", tableEnds},       {"valve", valveIda},
                                    {"overshoot", overshoot},        {"blow-up", blowUpAtLimit},
                                    {"overflow", blowUpToOverflow},  {NULL, NULL}};

int main(int argc, char** argv) {
  is_cured = asksForCure(argc, argv);
  return solveNamed(models, argc, argv);
}
