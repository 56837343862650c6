/* Diurnal kinetics by central differences, on 0 <= x <= 20 km and 30 <= z <= 50 km:
 *
 *   c' = Kh c_xx + V c_x + (Kv(z) c_z)_z + R(c, t),   with no gradient across the boundary
 *
 * The point in column i and level j holds oxygen at y[2 (j mesh + i)] and ozone right after it. */
#include "diurnal.h"

#include <math.h>
#include <stdlib.h>

static const double air = 3.7e16; /* molecules of O2 per cubic centimetre */
static const double with_air = 1.63e-16, with_ozone = 4.66e-16; /* rates of oxygen's reactions */

/* The transport at a point: weights of itself and of its neighbours, 0 beyond the boundary. */
typedef struct {
  double below, west, centre, east, above;
  double inverse[2][2]; /* the preconditioner's block */
} Point;

typedef struct {
  Problem problem;
  sunindextype mesh;
  Point points[];
} Diurnal;

/* The rate at which sunlight splits a molecule. The sun rises at t = 0 and sets after 12 hours. */
static double photolysis(double absorption, double t) {
  const double height = sin(3.141592653589793 * t / 43200);
  return height > 0 ? exp(-absorption / height) : 0;
}

static double splitAir(double t) { return photolysis(22.62, t); }
static double splitOzone(double t) { return photolysis(7.601, t); }

/* The derivatives of a point's two rates by its own two concentrations `c`. */
static void block(const Point* point, const sunrealtype* c, double light, double d[2][2]) {
  d[0][0] = -with_air * air - with_ozone * c[1] + point->centre;
  d[0][1] = -with_ozone * c[0] + light;
  d[1][0] = with_air * air - with_ozone * c[1];
  d[1][1] = -with_ozone * c[0] - light + point->centre;
}

/* The initial profile along one axis: 1 in the middle and 1/2 at both ends. */
static double bump(sunindextype index, sunindextype mesh) {
  const double s = 2.0 * (double)index / (double)(mesh - 1) - 1;
  return 1 - s * s + s * s * s * s / 2;
}

static void start(Problem* problem, sunrealtype* y) {
  const sunindextype mesh = ((Diurnal*)problem)->mesh;
  for (sunindextype p = 0; p < mesh * mesh; p++) {
    const double shape = bump(p % mesh, mesh) * bump(p / mesh, mesh);
    y[2 * p] = 1e6 * shape;
    y[2 * p + 1] = 1e12 * shape;
  }
}

static int advance(Problem* problem, void* cvode, int output, N_Vector y) {
  sunrealtype t = (sunrealtype)86400 * (output + 1) / problem->outputs;
  return CVode(cvode, t, y, &t, CV_NORMAL);
}

static int rhs(sunrealtype t, N_Vector state, N_Vector rate, void* data) {
  const Diurnal* diurnal = data;
  const sunindextype level = 2 * diurnal->mesh;
  const double source = 2 * splitAir(t) * air;
  const double light = splitOzone(t);
  const sunrealtype* c = N_VGetArrayPointer(state);
  sunrealtype* f = N_VGetArrayPointer(rate);
  const Point* point = diurnal->points;
  for (sunindextype j = 0; j < diurnal->mesh; j++) {
    for (sunindextype i = 0; i < diurnal->mesh; i++, point++, c += 2, f += 2) {
      const double formed = with_air * air * c[0] - light * c[1];
      const double destroyed = with_ozone * c[0] * c[1];
      const double reaction[2] = {source - formed - destroyed, formed - destroyed};
      for (int s = 0; s < 2; s++) {
        double sum = point->centre * c[s];
        if (j > 0) sum += point->below * c[s - level];
        if (i > 0) sum += point->west * c[s - 2];
        if (i < diurnal->mesh - 1) sum += point->east * c[s + 2];
        if (j < diurnal->mesh - 1) sum += point->above * c[s + level];
        f[s] = sum + reaction[s];
      }
    }
  }
  return 0;
}

static int jacobian(sunrealtype t, N_Vector state, N_Vector rate, SUNMatrix matrix, void* data,
                    N_Vector work1, N_Vector work2, N_Vector work3) {
  const Diurnal* diurnal = data;
  const sunindextype mesh = diurnal->mesh;
  const double light = splitOzone(t);
  (void)rate, (void)work1, (void)work2, (void)work3;
  for (sunindextype p = 0; p < mesh * mesh; p++) {
    const Point* point = &diurnal->points[p];
    double d[2][2];
    block(point, N_VGetArrayPointer(state) + 2 * p, light, d);
    for (int s = 0; s < 2; s++) {
      const sunindextype row = 2 * p + s;
      if (p / mesh > 0) putEntry(matrix, row, row - 2 * mesh, point->below);
      if (p % mesh > 0) putEntry(matrix, row, row - 2, point->west);
      putEntry(matrix, row, 2 * p, d[s][0]);
      putEntry(matrix, row, 2 * p + 1, d[s][1]);
      if (p % mesh < mesh - 1) putEntry(matrix, row, row + 2, point->east);
      if (p / mesh < mesh - 1) putEntry(matrix, row, row + 2 * mesh, point->above);
    }
  }
  return 0;
}

/* The stiffness is in the chemistry, so the preconditioner is the 2 by 2 blocks of I - gamma J. */
static int preSetup(sunrealtype t, N_Vector state, N_Vector rate, sunbooleantype may_reuse,
                    sunbooleantype* fresh, sunrealtype gamma, void* data) {
  Diurnal* diurnal = data;
  const double light = splitOzone(t);
  (void)rate, (void)may_reuse;
  for (sunindextype p = 0; p < diurnal->mesh * diurnal->mesh; p++) {
    Point* point = &diurnal->points[p];
    double d[2][2];
    block(point, N_VGetArrayPointer(state) + 2 * p, light, d);
    const double determinant =
        (1 - gamma * d[0][0]) * (1 - gamma * d[1][1]) - gamma * d[0][1] * gamma * d[1][0];
    if (determinant == 0) return 1; /* CVODE tries again with a smaller step */
    point->inverse[0][0] = (1 - gamma * d[1][1]) / determinant;
    point->inverse[0][1] = gamma * d[0][1] / determinant;
    point->inverse[1][0] = gamma * d[1][0] / determinant;
    point->inverse[1][1] = (1 - gamma * d[0][0]) / determinant;
  }
  *fresh = SUNTRUE;
  return 0;
}

static int preSolve(sunrealtype t, N_Vector state, N_Vector rate, N_Vector residual,
                    N_Vector solution, sunrealtype gamma, sunrealtype delta, int side, void* data) {
  const Diurnal* diurnal = data;
  const sunrealtype* r = N_VGetArrayPointer(residual);
  sunrealtype* z = N_VGetArrayPointer(solution);
  (void)t, (void)state, (void)rate, (void)gamma, (void)delta, (void)side;
  for (sunindextype p = 0; p < diurnal->mesh * diurnal->mesh; p++, r += 2, z += 2) {
    const Point* point = &diurnal->points[p];
    const double oxygen = r[0];
    const double ozone = r[1];
    z[0] = point->inverse[0][0] * oxygen + point->inverse[0][1] * ozone;
    z[1] = point->inverse[1][0] * oxygen + point->inverse[1][1] * ozone;
  }
  return 0;
}

/* A neighbour beyond the boundary mirrors the one inside. */
static void mirror(double* outside, double* inside) {
  *inside += *outside;
  *outside = 0;
}

static Point transport(int i, int j, int mesh) {
  const double spacing = 20.0 / (mesh - 1);
  const double horizontal = 4e-6 / (spacing * spacing);
  const double wind = 1e-3 / (2 * spacing);
  Point point = {.west = horizontal - wind, .east = horizontal + wind};
  point.below = 1e-8 * exp((30 + (j - 0.5) * spacing) / 5) / (spacing * spacing);
  point.above = 1e-8 * exp((30 + (j + 0.5) * spacing) / 5) / (spacing * spacing);
  point.centre = -2 * horizontal - point.below - point.above;
  if (i == 0) mirror(&point.west, &point.east);
  if (i == mesh - 1) mirror(&point.east, &point.west);
  if (j == 0) mirror(&point.below, &point.above);
  if (j == mesh - 1) mirror(&point.above, &point.below);
  return point;
}

Problem* diurnalCreate(int mesh) {
  const sunindextype points = (sunindextype)mesh * mesh;
  Diurnal* diurnal = malloc(sizeof *diurnal + (size_t)points * sizeof(Point));
  if (!diurnal) return NULL;
  diurnal->problem = (Problem){.unknowns = 2 * points,
                               .half_bandwidth = (sunindextype)2 * mesh,
                               .nonzeros = 12 * points,
                               .rtol = SUN_RCONST(1e-6),
                               .atol = SUN_RCONST(1e-2),
                               .outputs = 4,
                               .start = start,
                               .advance = advance,
                               .rhs = rhs,
                               .jacobian = jacobian,
                               .pre_setup = preSetup,
                               .pre_solve = preSolve};
  diurnal->mesh = mesh;
  for (int p = 0; p < points; p++) diurnal->points[p] = transport(p % mesh, p / mesh, mesh);
  return &diurnal->problem;
}
