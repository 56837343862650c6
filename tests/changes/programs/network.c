/* `network cvode|ida|arkode COUNT [LONGEST_STEP]` draws this many networks whose conductances span
 * nine orders of magnitude. In IDA, some nodes have no capacity. Sources make each voltage a known
 * sine. For each network it prints the last flag, and the worst error in tolerances of the solves
 * that succeeded. */
#include "draw.h"
#include "model.h"

enum { MOST_NODES = 24, MOST_EDGES = 2 * MOST_NODES, OUTPUTS = 3, STEP_LIMIT = 300 };
static const double tolerance = 1e-6, decades = 9;

typedef struct {
  int from, to;
  double conductance;
} Edge;

static int nodes, edge_count;
static Edge edges[MOST_EDGES];
static double capacities[MOST_NODES], frequencies[MOST_NODES];

static double voltage(int node, double t) { return 2 + sin(frequencies[node] * t + node); }

static double slope(int node, double t) {
  return frequencies[node] * cos(frequencies[node] * t + node);
}

/* What flows into each node because the voltages are off. */
static void currents(double t, N_Vector y, N_Vector f) {
  double errors[MOST_NODES];
  for (int i = 0; i < nodes; i++) {
    errors[i] = NV_Ith_S(y, i) - voltage(i, t);
    NV_Ith_S(f, i) = -errors[i];
  }
  for (const Edge* edge = edges; edge < edges + edge_count; edge++) {
    const double current = edge->conductance * (errors[edge->from] - errors[edge->to]);
    NV_Ith_S(f, edge->from) -= current;
    NV_Ith_S(f, edge->to) += current;
  }
}

static int rates(double t, N_Vector y, N_Vector f, void* data) {
  currents(t, y, f);
  for (int i = 0; i < nodes; i++) NV_Ith_S(f, i) += slope(i, t);
  return 0;
}

static int residual(double t, N_Vector y, N_Vector yp, N_Vector r, void* data) {
  currents(t, y, r);
  for (int i = 0; i < nodes; i++) NV_Ith_S(r, i) -= capacities[i] * (NV_Ith_S(yp, i) - slope(i, t));
  return 0;
}

static double drawFraction(void) { return draw(1000) / 1000.0; }

/* A chain, and half as many edges across it. */
static void drawNetwork(void) {
  nodes = 8 + draw(MOST_NODES - 8);
  for (int i = 0; i < nodes; i++) {
    capacities[i] = draw(2);
    frequencies[i] = 2 * drawFraction();
  }
  edge_count = nodes + nodes / 2;
  for (int i = 0; i < edge_count; i++) {
    const int is_in_chain = i < nodes - 1;
    edges[i].from = is_in_chain ? i : draw(nodes);
    edges[i].to = is_in_chain ? i + 1 : draw(nodes);
    edges[i].conductance = pow(10, decades * drawFraction());
  }
}

/* `longest_step` is 0 for no limit. */
static void solve(const char* package, double longest_step) {
  const long steps = STEP_LIMIT + (longest_step > 0 ? lround(1 / longest_step) : 0);
  Model model = {.rates = rates, .rtol = 0, .atol = tolerance, .bandwidth = DENSE};
  createState(&model, nodes, 0);
  for (int i = 0; i < nodes; i++) {
    NV_Ith_S(model.y, i) = voltage(i, 0);
    NV_Ith_S(model.yp, i) = slope(i, 0);
  }
  if (is(package, "ida")) {
    startIda(&model, residual);
    IDASetMaxNumSteps(model.mem, steps);
    IDASetMaxStep(model.mem, longest_step);
  } else {
    start(&model, package);
    (is(package, "cvode") ? CVodeSetMaxNumSteps : ARKStepSetMaxNumSteps)(model.mem, steps);
    (is(package, "cvode") ? CVodeSetMaxStep : ARKStepSetMaxStep)(model.mem, longest_step);
  }
  int flag = 0;
  double worst = 0;
  for (int t = 1; t <= OUTPUTS && flag == 0; t++) {
    flag = advance(&model, package, t);
    for (int i = 0; i < nodes && flag == 0; i++)
      worst = fmax(worst, fabs(NV_Ith_S(model.y, i) - voltage(i, t)) / tolerance);
  }
  printf("network %d %g\n", flag, worst);
}

int main(int argc, char** argv) {
  if (argc < 3) return 3;
  for (long seed = 0; seed < strtol(argv[2], NULL, 10); seed++) {
    seedDraws(seed);
    drawNetwork();
    solve(argv[1], argc > 3 ? strtod(argv[3], NULL) : 0);
  }
  return 0;
}
