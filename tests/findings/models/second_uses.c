/* As second.c, for the kinds whose cause lies in how a program uses or sets up its solver:
 * second_uses NAME [--cured] */
#include "ailments/ailment.h"
#include "model.h"

static int is_cured;

/* Heat spreads along a rod whose ends are kept cold. */
enum { CELLS = 12 };

static void rod(double t, const double* y, double* f) {
  for (int i = 0; i < CELLS; i++)
    f[i] = 30 * ((i ? y[i - 1] : 0) - 2 * y[i] + (i + 1 < CELLS ? y[i + 1] : 0));
}

/* After a second pulse of heat, the program passes a duration where a time is due. */
static int twoPulses(void) {
  advanceTo(5);
  setValue(3, 100);
  restart();
  return advanceTo(is_cured ? 5 + 1 : 1);
}

static Model rodIda(void) {
  return (Model){.method = BY_IDA,
                 .unknowns = CELLS,
                 .function = rod,
                 .drive = twoPulses,
                 .start = {[3] = 100},
                 .rtol = 1e-5,
                 .atol = 1e-7,
                 .max_steps = 500};
}

static void foxes(double t, const double* y, double* f) {
  f[0] = y[0] * (1.1 - 0.4 * y[1]);
  f[1] = y[1] * (0.1 * y[0] - 0.4);
}

/* The dates of the counts are not in order. */
static int visitCounts(void) {
  const double dates[] = {10, is_cured ? 20 : 30, is_cured ? 30 : 20};
  int flag = 0;
  for (int i = 0; i < 3 && flag >= 0; i++) flag = advanceTo(dates[i]);
  return flag;
}

static Model foxesErk(void) {
  return (Model){.method = BY_ERK,
                 .unknowns = 2,
                 .function = foxes,
                 .drive = visitCounts,
                 .start = {10, 5},
                 .rtol = 1e-6,
                 .atol = 1e-8};
}

/* A hunt at 3 * 0.1 years is followed by a count at 0.3, or the other way round. */
static int huntAndCount(void) {
  advanceTo(0.3);
  setValue(1, 0.8 * valueOf(1));
  restart();
  return advanceTo(is_cured ? 0.4 : 3 * 0.1);
}

static Model huntErk(void) {
  Model model = foxesErk();
  model.drive = huntAndCount;
  return model;
}

/* A comet passes very close to the sun. */
static void comet(double t, const double* y, double* f) {
  const double cube = pow(y[0] * y[0] + y[1] * y[1], 1.5);
  f[0] = y[2];
  f[1] = y[3];
  f[2] = -y[0] / cube;
  f[3] = -y[1] / cube;
}

static Model cometErk(void) {
  return (Model){.method = BY_ERK,
                 .unknowns = 4,
                 .function = comet,
                 .start = {1, 0, 0, 0.1},
                 .end = 5,
                 .rtol = 1e-7,
                 .atol = 1e-9,
                 .min_step = is_cured ? 0 : 1e-3};
}

/* The program allows itself so many steps for the whole flight. */
static int flyWithBudget(void) {
  int flag = 0;
  for (int step = 0; step < (is_cured ? 100000 : 2000) && flag >= 0 && now() < 100; step++)
    flag = stepTowards(100);
  return flag;
}

static Model budgetErk(void) {
  Model model = cometErk();
  model.min_step = 0;
  model.drive = flyWithBudget;
  return model;
}

static Model budgetIda(void) {
  Model model = budgetErk();
  model.method = BY_IDA;
  return model;
}

/* A logic gate with a very short delay follows an edge at t = 1. */
static void gate(double t, const double* y, double* f) {
  f[0] = (y[1] - y[0]) / 1e-6;
  f[1] = 1 + tanh((t - 1) / 1e-5) - y[1];
}

static Model gateIda(void) {
  return (Model){.method = BY_IDA,
                 .unknowns = 2,
                 .algebraic = 1,
                 .function = gate,
                 .end = 2,
                 .rtol = 1e-6,
                 .atol = 1e-8,
                 .min_step = is_cured ? 0 : 1e-5,
                 .max_steps = 5000};
}

/* The probabilities of a queue's lengths settle within seconds. */
enum { LENGTHS = 10 };

static void queue(double t, const double* y, double* f) {
  for (int i = 0; i < LENGTHS; i++) {
    const double gained = (i ? 7.3 * y[i - 1] : 0) + (i + 1 < LENGTHS ? 9.1 * y[i + 1] : 0);
    f[i] = gained - ((i ? 9.1 : 0) + (i + 1 < LENGTHS ? 7.3 : 0)) * y[i];
  }
}

static Model queueIda(void) {
  return (Model){.method = BY_IDA,
                 .unknowns = LENGTHS,
                 .function = queue,
                 .start = {1},
                 .end = is_cured ? 100 : 1e30,
                 .rtol = 1e-6,
                 .atol = 1e-10,
                 .max_steps = 20000};
}

/* A salt dissolves and pairs again, in microseconds. */
static void salt(double t, const double* y, double* f) {
  const double pairing = 3.3e7 * y[0] * y[1], parting = 7.1e6 * y[2];
  f[0] = parting - pairing;
  f[1] = parting + 1.3e5 * y[3] - pairing - 4.7e5 * y[1];
  f[2] = pairing - parting;
  f[3] = 4.7e5 * y[1] - 1.3e5 * y[3];
}

/* Release 6.4 sums the stages' slopes for a step's result, which magnifies what their iteration
 * leaves over. With its defaults it gives up after a few hundred steps. */
static Model saltDirk(void) {
  const int is_old = SUNDIALS_VERSION_MAJOR < 7;
  return (Model){.method = BY_DIRK,
                 .unknowns = 4,
                 .function = salt,
                 .start = {0, 0, 1, 0},
                 .end = is_cured ? 1 : 1e20,
                 .rtol = 1e-6,
                 .atol = 1e-10,
                 .newton_coefficient = is_old ? 0.01 : 0,
                 .max_error_test_failures = is_old ? 20 : 0,
                 .max_steps = 5000};
}

/* A steel cable sags under a load. One equation is in newtons, and one in metres. */
static void cable(double t, const double* y, double* f) {
  const double strain = y[1];
  f[0] = 2 * 4e10 * strain * sin(y[0]) - 3e8;
  f[1] = (1 + strain) * cos(y[0]) - 1;
}

static Model cableKinsol(void) {
  return (Model){.method = BY_KINSOL,
                 .unknowns = 2,
                 .function = cable,
                 .start = {0.05, 1e-4},
                 .line_search = 1,
                 .residual_sizes = {is_cured ? 4e10 : 1, 1}};
}

/* A tunnel diode makes a circuit swing between two slow branches. */
static void tunnelDiode(double t, const double* y, double* f) {
  f[0] = 1e4 * (y[0] - y[0] * y[0] * y[0] / 3 - y[1]);
  f[1] = y[0] + 0.3 * sin(3 * t);
}

/* The Jacobian is only roughly right, so that one iteration leaves much over. */
static void roughDiodeJacobian(const double* y, double entries[][MAX_UNKNOWNS]) {
  entries[0][0] = 0.8e4 * (1 - y[0] * y[0]);
  entries[0][1] = -0.8e4;
  entries[1][0] = 1;
}

static Model diodeBdf(void) {
  return (Model){.unknowns = 2,
                 .function = tunnelDiode,
                 .jacobian = roughDiodeJacobian,
                 .start = {2, 0},
                 .end = 30,
                 .rtol = 1e-6,
                 .atol = 1e-8,
                 .newton_coefficient = is_cured ? 0.01 : 1};
}

/* A sensor's filter, and how its output depends on its two time constants. */
static double rates[2] = {0.7, 2.3};

static void filter(double t, const double* y, double* f) {
  f[0] = rates[0] * (1 + sin(t) - y[0]);
  f[1] = rates[1] * (y[0] - y[1]);
}

static Model filterIdas(void) {
  return (Model){.method = BY_IDA,
                 .unknowns = 2,
                 .function = filter,
                 .start = {1, 1},
                 .end = 10,
                 .rtol = 1e-12,
                 .atol = 1e-12,
                 .max_steps = 50000,
                 .parameters = rates,
                 .parameter_count = 2,
                 .sensitivity_tolerance = is_cured ? 1e-7 : 1e-12};
}

/* Water seeps through a dam under a tide. The preconditioner knows only each cell's outflow. */
static void dam(double t, const double* y, double* f) {
  for (int i = 0; i < MAX_UNKNOWNS; i++) {
    const double before = i ? y[i - 1] : 2 + sin(t), after = i + 1 < MAX_UNKNOWNS ? y[i + 1] : 1;
    f[i] = 2e4 * (before * before - 2 * y[i] * y[i] + after * after);
  }
}

static double damDiagonal(const double* y, int i) { return -8e4 * y[i]; }

static Model damBy(Method method) {
  Model model = {.method = method,
                 .unknowns = MAX_UNKNOWNS,
                 .function = dam,
                 .end = 10,
                 .rtol = 1e-5,
                 .atol = 1e-7,
                 .max_steps = 20000,
                 .krylov_dimension = is_cured ? 0 : 3,
                 .diagonal = is_cured ? NULL : damDiagonal};
  for (int i = 0; i < MAX_UNKNOWNS; i++) model.start[i] = 1;
  return model;
}

/* With the default coefficient, loose stages are a second ailment under release 6.4. */
static Model damDirk(void) {
  Model model = damBy(BY_DIRK);
  model.newton_coefficient = 1e-4;
  return model;
}

static Model damIda(void) {
  Model model = damBy(BY_IDA);
  model.max_steps = 5000;
  return model;
}

/* The steady seepage, with no preconditioner. */
static Model damKinsol(void) {
  Model model = damBy(BY_KINSOL);
  model.diagonal = NULL;
  return model;
}

/* A lake warms in the sun, whose light is summed over its spectrum anew in each call. */
static double sunlight(void) {
  static double sum;
  if (is_cured && sum > 0) return sum;
  sum = 0;
  for (int line = 1; line <= 20000; line++) sum += 1e-7 * line / expm1(1e-3 * line);
  return sum;
}

static void lake(double t, const double* y, double* f) {
  f[0] = sunlight() * (1 + sin(t)) - 0.3 * (y[0] - y[1]) - 0.1 * y[0];
  f[1] = 0.05 * (y[0] - y[1]);
}

static Model lakeIda(void) {
  return (Model){
      .method = BY_IDA, .unknowns = 2, .function = lake, .end = 150, .rtol = 1e-6, .atol = 1e-8};
}

static const NamedModel models[] = {{"backward_in_time:ida", rodIda},
                                    {"backward_in_time:arkode", foxesErk},
                                    {"output_too_close:arkode", huntErk},
                                    {"min_step:arkode", cometErk},
                                    {"min_step:ida", gateIda},
                                    {"stopped_short:arkode", budgetErk},
                                    {"stopped_short:ida", budgetIda},
                                    {"past_steady_state:arkode", saltDirk},
                                    {"past_steady_state:ida", queueIda},

                                    {"unscaled_residual:kinsol", cableKinsol},
                                    {"loose_newton:cvode", diodeBdf},
                                    {"sensitivity_noise:ida", filterIdas},
                                    {"inexact_linear_solves:arkode", damDirk},
                                    {"inexact_linear_solves:ida", damIda},
                                    {"inexact_linear_solves:kinsol", damKinsol},
                                    {"dear_function:ida", lakeIda},
                                    {NULL, NULL}};

int main(int argc, char** argv) {
  is_cured = asksForCure(argc, argv);
  return solveNamed(models, argc, argv);
}
