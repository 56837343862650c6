/* A power grid whose load comes on, as a DAE of index 1. Lossless lines join generators, loads
 * and junctions. A junction's balance of real current depends only on imaginary voltages, and
 * the other way round, so the Jacobian has zeros on its diagonal. */
#include <math.h>
#include <stdlib.h>

#include "model.h"

/* Each bus has a voltage. A generator also has an angle and a speed, and a load a conductance. */
enum { REAL, IMAGINARY, ANGLE, SPEED, CONDUCTANCE = ANGLE };
enum { GENERATOR, LOAD, JUNCTION, KINDS };

typedef struct {
  int kind, first; /* unknown */
  int lines[2];    /* the first unknowns of the buses to the west and south, or -1 */
  double size;
} Bus;

static const double line_susceptance = 10, generator_susceptance = 4;
static int count;
static Bus* buses;

Model modelCreate(int about_unknowns) {
  static const int unknowns[KINDS] = {[GENERATOR] = 4, [LOAD] = 3, [JUNCTION] = 2};
  count = about_unknowns / 3;
  const int width = (int)sqrt(count);
  buses = allocate((size_t)count, sizeof *buses);
  Model model = {.half_bandwidth = 3 * width + 5, .end = 10, .rtol = 1e-5, .atol = 1e-6};
  for (int b = 0; b < count; b++) {
    const int south = b >= width && (b % width == 0 || scatter(b, 0) < 0.4);
    buses[b] =
        (Bus){.kind = b % KINDS,
              .first = model.unknowns,
              .lines = {b % width ? buses[b - 1].first : -1, south ? buses[b - width].first : -1},
              .size = 0.5 + scatter(b, 1)};
    model.unknowns += unknowns[buses[b].kind];
  }
  return model;
}

void modelStart(sunrealtype* y) {
  for (int b = 0; b < count; b++) y[buses[b].first + REAL] = 1;
}

static void generate(const Bus* bus, double demand, const sunrealtype* y, const sunrealtype* yp,
                     sunrealtype* f) {
  const double source[] = {[REAL] = cos(y[ANGLE]), [IMAGINARY] = sin(y[ANGLE])};
  f[REAL] = generator_susceptance * (source[IMAGINARY] - y[IMAGINARY]);
  f[IMAGINARY] = generator_susceptance * (y[REAL] - source[REAL]);
  const double power = source[REAL] * f[REAL] + source[IMAGINARY] * f[IMAGINARY];
  f[ANGLE] = yp[ANGLE] - y[SPEED];
  f[SPEED] = 0.05 * bus->size * yp[SPEED] + 0.2 * yp[ANGLE] + power - demand;
}

static void consume(const Bus* bus, double demand, const sunrealtype* y, const sunrealtype* yp,
                    sunrealtype* f) {
  const double power = y[CONDUCTANCE] * (y[REAL] * y[REAL] + y[IMAGINARY] * y[IMAGINARY]);
  f[REAL] = -y[CONDUCTANCE] * y[REAL];
  f[IMAGINARY] = -y[CONDUCTANCE] * y[IMAGINARY];
  f[CONDUCTANCE] = 0.02 * yp[CONDUCTANCE] + power - bus->size * demand;
}

void modelFunction(double t, const sunrealtype* y, const sunrealtype* yp, sunrealtype* f) {
  const double demand = (1 - exp(-t * t)) * (0.5 + 0.1 * sin(3 * t));
  for (const Bus* bus = buses; bus < buses + count; bus++) {
    const int i = bus->first;
    f[i + REAL] = 0;
    f[i + IMAGINARY] = 0;
    if (bus->kind == GENERATOR) generate(bus, demand, y + i, yp + i, f + i);
    if (bus->kind == LOAD) consume(bus, demand, y + i, yp + i, f + i);
    for (int line = 0; line < 2; line++) {
      const int j = bus->lines[line];
      if (j < 0) continue;
      const double real = line_susceptance * (y[j + IMAGINARY] - y[i + IMAGINARY]);
      const double imaginary = line_susceptance * (y[i + REAL] - y[j + REAL]);
      f[i + REAL] += real;
      f[j + REAL] -= real;
      f[i + IMAGINARY] += imaginary;
      f[j + IMAGINARY] -= imaginary;
    }
  }
}

/* The current at the bus whose unknowns begin at `i` depends on the voltage at `j`. */
static void currentPattern(void (*entry)(int, int), int i, int j) {
  entry(i + REAL, j + IMAGINARY);
  entry(i + IMAGINARY, j + REAL);
}

void modelPattern(void (*entry)(int row, int column)) {
  for (const Bus* bus = buses; bus < buses + count; bus++) {
    const int i = bus->first;
    currentPattern(entry, i, i);
    for (int line = 0; line < 2; line++) {
      if (bus->lines[line] < 0) continue;
      currentPattern(entry, i, bus->lines[line]);
      currentPattern(entry, bus->lines[line], i);
    }
    if (bus->kind == GENERATOR) {
      for (int part = REAL; part <= SPEED; part++) {
        entry(i + part, i + ANGLE);
        entry(i + SPEED, i + part);
      }
      entry(i + ANGLE, i + SPEED);
    }
    for (int part = REAL; bus->kind == LOAD && part <= CONDUCTANCE; part++) {
      entry(i + part, i + part);
      entry(i + part, i + CONDUCTANCE);
      entry(i + CONDUCTANCE, i + part);
    }
  }
}

void modelFree(void) { free(buses); }
