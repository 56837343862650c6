/* For each kind of finding, a model in another package or of another shape than the one in
 * examples/ailments. A name starts with the kind: second NAME [--cured] */
#include "ailments/ailment.h"
#include "model.h"

static int is_cured;

/* An enzyme binds its substrate fast. The Jacobian lacks the binding's terms in one column. */
static void enzyme(double t, const double* y, double* f) {
  const double binding = 1e4 * y[0] * (0.1 - y[1]) - 3e3 * y[1];
  f[0] = 0.05 * (1 + sin(t)) - binding;
  f[1] = binding - 2 * y[1];
}

static void enzymeJacobian(const double* y, double entries[][MAX_UNKNOWNS]) {
  const double by_complex = is_cured ? -1e4 * y[0] - 3e3 : 0;
  entries[0][0] = -1e4 * (0.1 - y[1]);
  entries[0][1] = -by_complex;
  entries[1][0] = 1e4 * (0.1 - y[1]);
  entries[1][1] = by_complex - 2;
}

static Model enzymeIda(void) {
  return (Model){.method = BY_IDA,
                 .unknowns = 2,
                 .function = enzyme,
                 .jacobian = enzymeJacobian,
                 .start = {1, 0},
                 .end = 2,
                 .rtol = 1e-6,
                 .atol = 1e-9};
}

static Model enzymeDirk(void) {
  Model model = enzymeIda();
  model.method = BY_DIRK;
  return model;
}

/* A block on a spring comes to rest by dry friction. */
static void friction(double t, const double* y, double* f) {
  f[0] = y[1];
  f[1] = -y[0] - 0.4 * (is_cured ? tanh(y[1] / 0.01) : copysign(1, y[1]));
}

static Model frictionErk(void) {
  return (Model){.method = BY_ERK,
                 .unknowns = 2,
                 .function = friction,
                 .start = {1, 0},
                 .end = 4,
                 .rtol = 1e-5,
                 .atol = 1e-6,
                 .max_steps = 20000};
}

static Model frictionTight(void) {
  Model model = frictionErk();
  model.method = BY_BDF;
  model.rtol = 1e-9;
  model.atol = 1e-12;
  return model;
}

/* A thermostat holds an oven at 7 degrees above the room, beside a swinging pendulum. */
static void thermostat(double t, const double* y, double* f) {
  f[0] = y[1];
  f[1] = -25 * y[0];
  f[2] = is_cured ? tanh((7 - y[2]) / 0.01) : y[2] < 7 ? 1 : -1;
}

/* The solver falls into a cycle in which it rejects next to nothing. */
static Model thermostatBdf(void) {
  return (Model){.unknowns = 3,
                 .function = thermostat,
                 .start = {1, 0, 6.3},
                 .end = 2,
                 .rtol = 1e-9,
                 .atol = 1e-11,
                 .max_steps = 6000};
}

static Model thermostatAdams(void) {
  Model model = thermostatBdf();
  model.method = BY_ADAMS;
  return model;
}

static Model thermostatErk(void) {
  Model model = thermostatBdf();
  model.method = BY_ERK;
  return model;
}

static Model thermostatDirk(void) {
  Model model = thermostatBdf();
  model.method = BY_DIRK;
  return model;
}

/* A pump holds a tank at its level against a varying outflow, which is algebraic. */
static void pump(double t, const double* y, double* f) {
  const double open = is_cured ? 0.5 + 0.5 * tanh((1 - y[0]) / 0.01) : y[0] < 1;
  f[0] = 2 * open - y[1];
  f[1] = (0.8 + 0.3 * sin(t)) * y[0] - y[1];
}

static Model pumpIda(void) {
  return (Model){.method = BY_IDA,
                 .unknowns = 2,
                 .algebraic = 1,
                 .function = pump,
                 .start = {0.5, 0.4},
                 .end = 1,
                 .rtol = 1e-5,
                 .atol = 1e-7,
                 .max_steps = 20000};
}

/* An equilibrium in logarithms. A full Newton step makes a concentration negative. */
static void equilibrium(double t, const double* y, double* f) {
  f[0] = y[0] + y[1] - 1;
  f[1] = is_cured ? y[1] - exp(-7) * y[0] : log(y[1] / y[0]) + 7;
}

static Model equilibriumKinsol(void) {
  return (Model){.method = BY_KINSOL, .unknowns = 2, .function = equilibrium, .start = {0.5, 0.5}};
}

/* A droplet evaporates, and its surface is a power of its volume. */
static void droplet(double t, const double* y, double* f) {
  f[0] = 0.1 * (20 - y[0]);
  f[1] = -0.5;
  f[2] = pow(is_cured ? fmax(y[1], 0) : y[1], 2.0 / 3);
}

static Model dropletErk(void) {
  return (Model){.method = BY_ERK,
                 .unknowns = 3,
                 .function = droplet,
                 .start = {60, 1, 0},
                 .end = 3,
                 .rtol = 1e-6,
                 .atol = 1e-9,
                 .max_steps = 5000};
}

static void epidemic(double t, const double* y, double* f) {
  f[0] = -0.3 * y[0] * y[1];
  f[1] = 0.3 * y[0] * y[1] - 0.1 * y[1];
}

static Model epidemicIda(void) {
  return (Model){.method = BY_IDA,
                 .unknowns = 2,
                 .function = epidemic,
                 .start = {0.99, 0.01},
                 .end = 200,
                 .rtol = 1e-6,
                 .atol = 1e-9,
                 .max_step = is_cured ? 0 : 0.01};
}

static Model epidemicErk(void) {
  return (Model){.method = BY_ERK,
                 .unknowns = 2,
                 .function = epidemic,
                 .start = {0.99, 0.01},
                 .end = 200,
                 .rtol = 1e-6,
                 .atol = 1e-9,
                 .stop_every = is_cured ? 0 : 0.01};
}

static Model epidemicDirk(void) {
  Model model = epidemicIda();
  model.method = BY_DIRK;
  return model;
}

/* A line of coils and capacitors with little loss follows a slow source. */
static void line(double t, const double* y, double* f) {
  enum { SECTIONS = 4 };
  for (int i = 0; i < SECTIONS; i++) {
    const double before = i ? y[2 * i - 1] : 5 + sin(0.3 * t);
    const double after = i + 1 < SECTIONS ? y[2 * i + 2] : 0;
    f[2 * i] = 500 * (before - y[2 * i + 1]) - 12 * y[2 * i];
    f[2 * i + 1] = 500 * (y[2 * i] - after);
  }
}

static Model lineCvode(void) {
  return (Model){.method = BY_BDF,
                 .unknowns = 8,
                 .function = line,
                 .end = 100,
                 .rtol = 1e-4,
                 .atol = 1e-4,
                 .max_order = is_cured ? 2 : 0};
}

/* Two walls follow the air by free convection, whose law has a power below 1. */
static double convection(double difference) {
  return is_cured ? difference / pow(hypot(difference, 1e-2), 2.0 / 3) : cbrt(difference);
}

static void walls(double t, const double* y, double* f) {
  const double between = convection(y[0] - y[1]);
  f[0] = convection(20 + 0.05 * sin(0.1 * t) - y[0]) - between;
  f[1] = between;
}

static Model wallsIda(void) {
  return (Model){.method = BY_IDA,
                 .unknowns = 2,
                 .function = walls,
                 .start = {18, 17},
                 .end = 100,
                 .rtol = 1e-6,
                 .atol = 1e-8,
                 .max_steps = 20000};
}

/* A pendulum that also integrates the drift of its energy's rate, which is 0 but for round-off. */
static void energyDrift(double t, const double* y, double* f) {
  f[0] = y[1];
  f[1] = -9.81 * sin(y[0]);
  f[2] = 3.7 * y[1] * f[1] + 3.7 * 9.81 * sin(y[0]) * f[0];
}

static Model energyDriftErk(void) {
  return (Model){.method = BY_ERK,
                 .unknowns = 3,
                 .function = energyDrift,
                 .start = {1, 0, 0},
                 .end = 20,
                 .rtol = 1e-6,
                 .atol = is_cured ? 1e-10 : 1e-20};
}

static Model energyDriftIda(void) {
  Model model = energyDriftErk();
  model.method = BY_IDA;
  model.max_steps = 20000;
  return model;
}

/* A motor warms up. Two of its phase currents are algebraic outputs, and are marked as such. */
static void motor(double t, const double* y, double* f) {
  f[0] = 0.2 * (10 - y[0]);
  f[1] = 0.01 * y[0] * y[0] - 0.05 * y[1];
  f[2] = y[0] * sin(120 * t) - y[2];
  f[3] = y[0] * sin(120 * t + 2.1) - y[3];
}

static Model motorIda(void) {
  return (Model){.method = BY_IDA,
                 .unknowns = 4,
                 .algebraic = 2,
                 .function = motor,
                 .end = 30,
                 .rtol = 1e-5,
                 .atol = 1e-6,
                 .marks_algebraic = 1,
                 .suppresses_algebraic = is_cured};
}

/* The force that moves a mass along a given path. */
static void path(double t, const double* y, double* f) {
  f[0] = y[1];
  f[1] = y[2] - y[0];
  f[2] = is_cured ? y[2] - y[0] + 4 * cos(2 * t) : y[0] - cos(2 * t);
}

static Model pathIda(void) {
  return (Model){.method = BY_IDA,
                 .unknowns = 3,
                 .algebraic = 1,
                 .function = path,
                 .start = {1, 0, -3},
                 .end = 10,
                 .rtol = 1e-6,
                 .atol = 1e-6,
                 .max_steps = 50000};
}

/* Pressures in pascal in a pipe network, from a first guess of 1. */
static void pipes(double t, const double* y, double* f) {
  f[0] = (4e5 - y[0]) - 2 * (y[0] - y[1]);
  f[1] = 2 * (y[0] - y[1]) - (y[1] - 1e5) - 1e-7 * y[1] * y[1];
}

static Model pipesKinsol(void) {
  return (Model){.method = BY_KINSOL,
                 .unknowns = 2,
                 .function = pipes,
                 .start = {1, 1},
                 .line_search = 1,
                 .max_newton_step = is_cured ? 1e7 : 0};
}

/* Bodies cool in the air, each with its own coefficient. */
enum { BODIES = 20 };
static double coefficients[BODIES];

static double air(double t) {
  double sum = 0;
  for (int wave = 1; wave <= 20; wave++) sum += sin(0.1 * wave * t) / (wave * wave * wave);
  return sum;
}

static void cooling(double t, const double* y, double* f) {
  const double outside = air(t);
  for (int i = 0; i < BODIES; i++) f[i] = coefficients[i] * (outside - y[i]);
}

static void coolingSensitivity(double t, const double* y, int count, double* const* s,
                               double* const* ds) {
  const double outside = air(t);
  for (int p = 0; p < count; p++) {
    for (int i = 0; i < BODIES; i++) ds[p][i] = -coefficients[i] * s[p][i];
    ds[p][p] += outside - y[p];
  }
}

static Model coolingIdas(void) {
  for (int i = 0; i < BODIES; i++) coefficients[i] = 0.1 * (i + 1);
  return (Model){.method = BY_IDA,
                 .unknowns = BODIES,
                 .function = cooling,
                 .end = 100,
                 .rtol = 1e-6,
                 .atol = 1e-8,
                 .parameters = coefficients,
                 .parameter_count = BODIES,
                 .sensitivity = is_cured ? coolingSensitivity : NULL};
}

static const NamedModel models[] = {{"wrong_jacobian:ida", enzymeIda},
                                    {"wrong_jacobian:arkode", enzymeDirk},
                                    {"chatter:arkode", frictionErk},
                                    {"chatter:tight", frictionTight},
                                    {"chatter:cycle", thermostatBdf},
                                    {"chatter:adams", thermostatAdams},
                                    {"chatter:erk", thermostatErk},
                                    {"chatter:dirk", thermostatDirk},
                                    {"chatter:ida", pumpIda},
                                    {"non_finite:kinsol", equilibriumKinsol},
                                    {"non_finite:arkode", dropletErk},
                                    {"step_limit:ida", epidemicIda},
                                    {"step_limit:arkode", epidemicErk},
                                    {"step_limit:dirk", epidemicDirk},
                                    {"stability_limit:cvode", lineCvode},
                                    {"steep_nonlinearity:ida", wallsIda},
                                    {"tight_tolerance:arkode", energyDriftErk},
                                    {"tight_tolerance:ida", energyDriftIda},
                                    {"algebraic_error_test:ida", motorIda},
                                    {"high_index:ida", pathIda},
                                    {"newton_step_limit:kinsol", pipesKinsol},
                                    {"sensitivity_differences:ida", coolingIdas},
                                    {NULL, NULL}};

int main(int argc, char** argv) {
  is_cured = asksForCure(argc, argv);
  return solveNamed(models, argc, argv);
}
