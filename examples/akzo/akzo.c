/* Medical Akzo Nobel. Cell j holds free antibody u = y[2j] and unbound tissue v = y[2j + 1]:
 *
 *   u' = left u[j-1] + centre u[j] + right u[j+1] - k u v,   v' = -k u v
 */
#include "akzo.h"

#include <stdlib.h>

enum { CELLS = 200 };
static const sunrealtype binding = 100; /* k */

typedef struct {
  sunrealtype left, centre, right;     /* of the transport */
  sunrealtype by_u, by_v;              /* gamma times the derivatives of k u v, at the last setup */
  sunrealtype multiplier, upper, over; /* factors of the tridiagonal system; 1 over its pivot */
} Cell;

typedef struct {
  Problem problem;
  sunrealtype inlet; /* u left of the first cell */
  Cell cells[CELLS];
} Akzo;

static void start(Problem* problem, sunrealtype* y) {
  ((Akzo*)problem)->inlet = 2;
  for (sunindextype j = 0; j < CELLS; j++) {
    y[2 * j] = 0;
    y[2 * j + 1] = 1;
  }
}

/* The injection ends at t = 5. The integrator stops there and restarts, to not step over a jump. */
static int advance(Problem* problem, void* cvode, int output, N_Vector y) {
  sunrealtype t = output ? 20 : 5;
  int flag = CV_SUCCESS;
  if (output) {
    ((Akzo*)problem)->inlet = 0;
    flag = CVodeReInit(cvode, 5, y);
  }
  if (!flag) flag = CVodeSetStopTime(cvode, t);
  return flag ? flag : CVode(cvode, t, y, &t, CV_NORMAL);
}

static int rhs(sunrealtype t, N_Vector state, N_Vector rate, void* data) {
  const Akzo* akzo = data;
  const sunrealtype* y = N_VGetArrayPointer(state);
  sunrealtype* f = N_VGetArrayPointer(rate);
  (void)t;
  for (sunindextype j = 0; j < CELLS; j++) {
    const Cell* cell = &akzo->cells[j];
    const sunrealtype before = j > 0 ? y[2 * j - 2] : akzo->inlet;
    const sunrealtype after = j < CELLS - 1 ? y[2 * j + 2] : 0;
    const sunrealtype bound = binding * y[2 * j] * y[2 * j + 1];
    f[2 * j] = cell->left * before + cell->centre * y[2 * j] + cell->right * after - bound;
    f[2 * j + 1] = -bound;
  }
  return 0;
}

static int jacobian(sunrealtype t, N_Vector state, N_Vector rate, SUNMatrix matrix, void* data,
                    N_Vector work1, N_Vector work2, N_Vector work3) {
  const Akzo* akzo = data;
  const sunrealtype* y = N_VGetArrayPointer(state);
  (void)t, (void)rate, (void)work1, (void)work2, (void)work3;
  for (sunindextype j = 0; j < CELLS; j++) {
    const Cell* cell = &akzo->cells[j];
    const sunindextype u = 2 * j;
    const sunindextype v = u + 1;
    if (j > 0) putEntry(matrix, u, u - 2, cell->left);
    putEntry(matrix, u, u, cell->centre - binding * y[v]);
    putEntry(matrix, u, v, -binding * y[u]);
    if (j < CELLS - 1) putEntry(matrix, u, u + 2, cell->right);
    putEntry(matrix, v, u, -binding * y[v]);
    putEntry(matrix, v, v, -binding * y[u]);
  }
  return 0;
}

/* The preconditioner is I - gamma J itself. With v eliminated it is tridiagonal in u. */
static int preSetup(sunrealtype t, N_Vector state, N_Vector rate, sunbooleantype may_reuse,
                    sunbooleantype* fresh, sunrealtype gamma, void* data) {
  Cell* cells = ((Akzo*)data)->cells;
  const sunrealtype* y = N_VGetArrayPointer(state);
  (void)t, (void)rate, (void)may_reuse;
  for (sunindextype j = 0; j < CELLS; j++) {
    Cell* cell = &cells[j];
    cell->by_u = gamma * binding * y[2 * j + 1];
    cell->by_v = gamma * binding * y[2 * j];
    cell->upper = -gamma * cell->right;
    if (1 + cell->by_v == 0) return 1; /* CVODE tries again with a smaller step */
    sunrealtype pivot = 1 - gamma * cell->centre + cell->by_u / (1 + cell->by_v);
    if (j > 0) {
      cell->multiplier = -gamma * cell->left * cells[j - 1].over;
      pivot -= cell->multiplier * cells[j - 1].upper;
    }
    if (pivot == 0) return 1;
    cell->over = 1 / pivot;
  }
  *fresh = SUNTRUE;
  return 0;
}

static int preSolve(sunrealtype t, N_Vector state, N_Vector rate, N_Vector residual,
                    N_Vector solution, sunrealtype gamma, sunrealtype delta, int side, void* data) {
  const Cell* cells = ((Akzo*)data)->cells;
  const sunrealtype* r = N_VGetArrayPointer(residual);
  sunrealtype* z = N_VGetArrayPointer(solution);
  (void)t, (void)state, (void)rate, (void)gamma, (void)delta, (void)side;
  sunrealtype u = 0;
  for (sunindextype j = 0; j < CELLS; j++) {
    z[2 * j + 1] = r[2 * j + 1] / (1 + cells[j].by_v);
    u = r[2 * j] - cells[j].by_v * z[2 * j + 1] - cells[j].multiplier * u;
    z[2 * j] = u;
  }
  u = 0;
  for (sunindextype j = CELLS - 1; j >= 0; j--) {
    u = (z[2 * j] - cells[j].upper * u) * cells[j].over;
    z[2 * j] = u;
    z[2 * j + 1] -= cells[j].by_u / (1 + cells[j].by_v) * u;
  }
  return 0;
}

Problem* akzoCreate(void) {
  Akzo* akzo = calloc(1, sizeof *akzo);
  if (!akzo) return NULL;
  akzo->problem = (Problem){.unknowns = (sunindextype)2 * CELLS,
                            .half_bandwidth = 2,
                            .nonzeros = (sunindextype)6 * CELLS,
                            .rtol = SUN_RCONST(1e-6),
                            .atol = SUN_RCONST(1e-9),
                            .outputs = 2,
                            .start = start,
                            .advance = advance,
                            .rhs = rhs,
                            .jacobian = jacobian,
                            .pre_setup = preSetup,
                            .pre_solve = preSolve};
  for (int j = 0; j < CELLS; j++) {
    const sunrealtype z = (sunrealtype)(j + 1) / CELLS - 1; /* the half-line, mapped to (-1, 0] */
    const sunrealtype drift = z * z * z / 16 * CELLS;
    const sunrealtype diffusion = z * z * z * z / 16 * CELLS * CELLS;
    akzo->cells[j].left = diffusion - drift;
    akzo->cells[j].centre = -2 * diffusion;
    akzo->cells[j].right = diffusion + drift;
  }
  return &akzo->problem;
}

double akzoError(const sunrealtype* y) {
  static const struct {
    int component; /* counted from 1 */
    double value;
  } published[] = {
      {1, 0.5113983840919909e-5},   {79, 0.2339942217046434e-3},  {133, 0.3576835958481664e-3},
      {171, 0.3085949832350532e-3}, {199, 0.1173741304462833e-3}, {200, 0.6190822732534586e-5},
      {202, 0.1986273404756002e-3}, {206, 0.3234526094359604e-1}, {208, 0.1548747348410801},
      {210, 0.4026980529594953},    {212, 0.6649744834198490},    {220, 0.9890204872799944}};
  double error = 0;
  for (size_t i = 0; i < sizeof published / sizeof *published; i++) {
    error = worseError(error, y[published[i].component - 1], published[i].value, 1e-3);
  }
  return error;
}
