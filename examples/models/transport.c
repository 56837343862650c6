/* Two substances that react in a square, in a wind that turns once. The gas also diffuses. The
 * dust does not, so it depends only on its upwind neighbours, and those change. */
#include <math.h>

#include "model.h"

enum { GAS, DUST, SUBSTANCES };

static int side; /* cells */

/* Beyond the edge is the cell at the edge, so nothing diffuses through it. */
static int at(int x, int z, int substance) {
  x = x < 0 ? 0 : x < side ? x : side - 1;
  z = z < 0 ? 0 : z < side ? z : side - 1;
  return (z * side + x) * SUBSTANCES + substance;
}

Model modelCreate(int about_unknowns) {
  side = (int)lround(sqrt((double)about_unknowns / SUBSTANCES));
  return (Model){.unknowns = side * side * SUBSTANCES,
                 .half_bandwidth = side * SUBSTANCES,
                 .end = 10,
                 .rtol = 1e-5,
                 .atol = 1e-8};
}

void modelStart(sunrealtype* y) {
  for (int z = 0; z < side; z++) {
    for (int x = 0; x < side; x++) {
      y[at(x, z, GAS)] = 1 + 0.5 * cos(6.0 * x / side);
      y[at(x, z, DUST)] = 2 + cos(9.0 * z / side);
    }
  }
}

void modelFunction(double t, const sunrealtype* y, const sunrealtype* yp, sunrealtype* f) {
  (void)yp;
  const double angle = 0.4 + 0.6 * t;
  const double east = 0.1 * side * cos(angle);
  const double north = 0.1 * side * sin(angle);
  const double diffusion = 0.02 * side * side;
  for (int z = 0; z < side; z++) {
    for (int x = 0; x < side; x++) {
      const int cell = at(x, z, 0);
      const int from_x = at(east > 0 ? x - 1 : x + 1, z, 0);
      const int from_z = at(x, north > 0 ? z - 1 : z + 1, 0);
      for (int s = 0; s < SUBSTANCES; s++) {
        f[cell + s] = fabs(east) * (y[from_x + s] - y[cell + s]) +
                      fabs(north) * (y[from_z + s] - y[cell + s]);
      }
      const double gas = y[cell + GAS];
      const double around =
          y[at(x - 1, z, GAS)] + y[at(x + 1, z, GAS)] + y[at(x, z - 1, GAS)] + y[at(x, z + 1, GAS)];
      const double released = gas * gas * y[cell + DUST] - 3 * gas; /* the Brusselator */
      f[cell + GAS] += diffusion * (around - 4 * gas) + 1 - gas + released;
      f[cell + DUST] -= released;
    }
  }
}

void modelPattern(void (*entry)(int row, int column)) {
  for (int z = 0; z < side; z++) {
    for (int x = 0; x < side; x++) {
      for (int s = 0; s < SUBSTANCES; s++) {
        const int columns[] = {at(x, z, GAS),   at(x, z, DUST),  at(x - 1, z, s),
                               at(x + 1, z, s), at(x, z - 1, s), at(x, z + 1, s)};
        for (int k = 0; k < 6; k++) entry(at(x, z, s), columns[k]);
      }
    }
  }
}

void modelFree(void) {}
