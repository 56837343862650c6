/* Troubles that users of SUNDIALS have reported in public. Each model is our own, written after the
 * description in the issue or pull request that its name gives: reported NAME [--cured] */
#include "ailments/ailment.h"
#include "model.h"

static int is_cured;

/* A cell's charge, and its voltage. */
static void cell(double t, const double* y, double* f) {
  f[0] = -0.1 * y[1];
  f[1] = 3 + y[0] - y[1];
}

/* Two output times lie a rounding error apart, and the solver starts afresh at each. */
static int visitCloseTimes(void) {
  advanceTo(0.3);
  restart();
  const int flag = makeConsistent(is_cured ? 1 : 0.1 + 0.2);
  return flag < 0 ? flag : advanceTo(1);
}

static Model closeTimes(void) {
  return (Model){.method = BY_IDA,
                 .unknowns = 2,
                 .algebraic = 1,
                 .marks_algebraic = 1,
                 .function = cell,
                 .drive = visitCloseTimes,
                 .start = {1, 4},
                 .rtol = 1e-6,
                 .atol = 1e-8};
}

static void conversion(double t, const double* y, double* f) {
  f[0] = -3 * y[0];
  f[1] = 3 * y[0] - 0.001 * y[1];
}

/* Before each leg, the absolute tolerances are derived from the present state. */
static int followWithTolerances(void) {
  int flag = 0;
  for (int leg = 1; leg <= 100 && flag >= 0; leg++) {
    for (int i = 0; i < 2 && !is_cured; i++) setAbsoluteTolerance(i, 1e-12 * fabs(valueOf(i)));
    restart();
    flag = advanceTo(5 * leg);
  }
  return flag;
}

static Model shrinkingTolerance(void) {
  return (Model){.unknowns = 2,
                 .function = conversion,
                 .drive = followWithTolerances,
                 .start = {1, 1},
                 .rtol = 1e-6,
                 .atol = 1e-12,
                 .max_steps = 20000};
}

/* A transporter with Hill kinetics takes up a drug, which is cleared to nearly nothing. */
static void transporter(double t, const double* y, double* f) {
  const double power = pow(is_cured ? fmax(y[0], 0) : y[0], 1.4);
  const double uptake = 2 * power / (0.3 + power);
  f[0] = -4 * y[0] - uptake;
  f[1] = uptake - 0.01 * y[1];
}

static Model hillKinetics(void) {
  return (Model){.unknowns = 2,
                 .function = transporter,
                 .start = {5, 0},
                 .end = 1000,
                 .rtol = 1e-5,
                 .atol = 1e-10,
                 .max_steps = 5000};
}

/* Carbon dioxide passes through a row of rooms. */
enum { ROOMS = 20 };

static void rooms(double t, const double* y, double* f) {
  for (int i = 0; i < ROOMS; i++) f[i] = 0.02 * ((i ? y[i - 1] : 1 + sin(0.01 * t)) - y[i]);
}

/* A master algorithm resets the solver at each point of communication. */
static int communicate(void) {
  int flag = 0;
  for (int point = 1; point <= 5000 && flag >= 0; point++) {
    if (!is_cured) restart();
    flag = advanceTo(2 * point);
  }
  return flag;
}

static Model resetAtEachOutput(void) {
  return (Model){
      .unknowns = ROOMS, .function = rooms, .drive = communicate, .rtol = 1e-6, .atol = 1e-8};
}

/* Poisson's equation, which is linear, from a first guess of 0. */
static void poisson(double t, const double* y, double* f) {
  for (int i = 0; i < ROOMS; i++)
    f[i] = (i ? y[i - 1] : 0) - 2 * y[i] + (i + 1 < ROOMS ? y[i + 1] : 0) + 1;
}

static Model zeroGuess(void) {
  return (Model){.method = BY_KINSOL,
                 .unknowns = ROOMS,
                 .function = poisson,
                 .max_newton_step = is_cured ? 1e4 : 0};
}

/* A parasitic capacitance charges within picoseconds, and the tool has a fixed smallest step. */
static void parasite(double t, const double* y, double* f) {
  f[0] = (5 - y[0]) / 2e-12;
  f[1] = y[0] - y[1];
}

static Model fixedSmallestStep(void) {
  return (Model){.unknowns = 2,
                 .function = parasite,
                 .end = 1,
                 .rtol = 1e-4,
                 .atol = 1e-4,
                 .min_step = is_cured ? 0 : 1e-12,
                 .max_steps = 1000};
}

/* Heat flows fast along a magnetic field line. */
static void fieldLine(double t, const double* y, double* f) {
  for (int i = 0; i < MAX_UNKNOWNS; i++) {
    const double before = i ? y[i - 1] : y[i], after = i + 1 < MAX_UNKNOWNS ? y[i + 1] : 0;
    f[i] = 3e3 * (before - 2 * y[i] + after) + (i < 10) * 50 * (1 + sin(t));
  }
}

static Model defaultKrylovSpace(void) {
  return (Model){.unknowns = MAX_UNKNOWNS,
                 .function = fieldLine,
                 .end = 60,
                 .rtol = 1e-5,
                 .atol = 1e-10,
                 .krylov_dimension = is_cured ? MAX_UNKNOWNS : 5};
}

/* Species in a chain react at rates over many decades. */
static double rateOf(int i) { return pow(10, (i * 7) % 8); }

static void chain(double t, const double* y, double* f) {
  for (int i = 0; i < ROOMS; i++)
    f[i] = (i ? 0.1 * rateOf(i - 1) * y[i - 1] : 0) + 1 + sin(t) - rateOf(i) * y[i];
}

/* A slip in the arguments makes some derivatives wildly wrong. */
static double chainDiagonal(const double* y, int i) {
  return is_cured || i % 3 ? -rateOf(i) : -1e3 * rateOf(i + 1);
}

static Model wrongPreconditioner(void) {
  return (Model){.unknowns = ROOMS,
                 .function = chain,
                 .end = 20,
                 .rtol = 1e-6,
                 .atol = 1e-12,
                 .krylov_dimension = 5,
                 .diagonal = chainDiagonal,
                 .max_steps = 50000};
}

/* An electrode is discharged until it is empty, where its overpotential has a pole. */
static void electrode(double t, const double* y, double* f) {
  f[0] = -0.25;
  f[1] = sqrt(fabs(y[0])) * y[0] * sinh(y[1]) - 0.1;
}

static Model emptyElectrode(void) {
  return (Model){.method = BY_IDA,
                 .unknowns = 2,
                 .algebraic = 1,
                 .marks_algebraic = 1,
                 .makes_consistent = 1,
                 .function = electrode,
                 .start = {0.8, 0.1},
                 .end = is_cured ? 3 : 4,
                 .rtol = 1e-6,
                 .atol = 1e-6,
                 .max_steps = 500};
}

/* In molecules per cubic centimetre, a trace species is the small net of two huge rates. */
static void smog(double t, const double* y, double* f) {
  const double made = 2.1e-3 * y[0] * 5.3e4, lost = 5.3e4 * y[0] * 2.1e-3;
  f[0] = 1e-4 * (2e13 * (1 + 0.5 * sin(7e-5 * t)) - y[0]);
  f[1] = made - lost - 1e-3 * y[1];
}

static Model fussyTolerance(void) {
  return (Model){.unknowns = 2,
                 .function = smog,
                 .start = {1e13, 0},
                 .end = 365 * 86400,
                 .rtol = 1e-4,
                 .atol = is_cured ? 1e3 : 1e-4,
                 .max_steps = 100000};
}

static const NamedModel models[] = {{"pybammsolvers-35", closeTimes},
                                    {"roadrunner-1349", shrinkingTolerance},
                                    {"PK-Sim-919", hillKinetics},
                                    {"OMSimulator-1270", resetAtEachOutput},
                                    {"mfem-1406", zeroGuess},
                                    {"OMSimulator-1277", fixedSmallestStep},
                                    {"BOUT-dev-433", defaultKrylovSpace},
                                    {"cantera-1377", wrongPreconditioner},
                                    {"PyBaMM-1065", emptyElectrode},
                                    {"AtChem2-384", fussyTolerance},
                                    {NULL, NULL}};

int main(int argc, char** argv) {
  is_cured = asksForCure(argc, argv);
  return solveNamed(models, argc, argv);
}
