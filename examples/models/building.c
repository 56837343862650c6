/* A day in a building: a ring of rooms with layered walls and thermostats, and an air loop.
 * The return air depends on every room, and the doors between far rooms open only at eight. */
#include <math.h>
#include <stdlib.h>

#include "model.h"

/* Temperatures in degrees Celsius: those of each room, and then those of the air loop. */
enum { LAYERS = 4 };
enum { AIR, RADIATOR, PARTITION, FACADE = PARTITION + LAYERS, PER_ROOM = FACADE + LAYERS };
enum { RETURN, SUPPLY, CONTROLLER, PER_LOOP };
enum { DOOR_REACH = 3 };

static int rooms;
static double* sunshine; /* on each room's facade, in kelvin */

static int at(int room, int part) { return (room + rooms) % rooms * PER_ROOM + part; }
static int loop(int part) { return rooms * PER_ROOM + part; }

Model modelCreate(int about_unknowns) {
  rooms = about_unknowns / PER_ROOM;
  sunshine = allocate((size_t)rooms, sizeof *sunshine);
  for (int room = 0; room < rooms; room++) sunshine[room] = 25 * scatter(room, 0);
  return (Model){.unknowns = loop(PER_LOOP), .end = 86400, .rtol = 1e-6, .atol = 1e-6};
}

void modelStart(sunrealtype* y) {
  for (int i = 0; i < loop(PER_LOOP); i++) y[i] = 18;
}

static void conduct(double left, double right, const sunrealtype* layer, sunrealtype* rate) {
  static const double per_second[LAYERS] = {2e-2, 1e-4, 3e-4, 1e-2}; /* thin skins, a thick core */
  for (int k = 0; k < LAYERS; k++) {
    const double before = k ? layer[k - 1] : left;
    const double after = k < LAYERS - 1 ? layer[k + 1] : right;
    rate[k] = per_second[k] * (before - 2 * layer[k] + after);
  }
}

void modelFunction(double t, const sunrealtype* y, const sunrealtype* yp, sunrealtype* f) {
  (void)yp;
  const double hour = t / 3600;
  const double daylight = 0.5 - 0.5 * cos(hour / 12 * acos(-1));
  const double doors = hour > 8 ? 0.05 * (1 - exp(-4 * (hour - 8) * (hour - 8))) : 0;
  const double wanted = 19.5 + 1.5 * tanh(hour - 6) * tanh(19 - hour);
  double mixed = 0;
  for (int room = 0; room < rooms; room++) {
    const sunrealtype* here = y + at(room, 0);
    sunrealtype* rate = f + at(room, 0);
    const double air = here[AIR];
    const double walls = here[PARTITION] + y[at(room - 1, FACADE - 1)] + here[FACADE] - 3 * air;
    const double far = y[at(room - DOOR_REACH, AIR)] + y[at(room + DOOR_REACH, AIR)] - 2 * air;
    const double valve = 1 / (1 + exp(2 * (air - wanted)));
    rate[AIR] = 0.01 * walls + doors * far + 0.002 * (here[RADIATOR] - air) +
                0.005 * (y[loop(SUPPLY)] - air);
    rate[RADIATOR] = 0.002 * valve * (55 - here[RADIATOR]) + 0.002 * (air - here[RADIATOR]);
    conduct(air, y[at(room + 1, AIR)], here + PARTITION, rate + PARTITION);
    conduct(air, -5 + daylight * (8 + sunshine[room]), here + FACADE, rate + FACADE);
    mixed += air / rooms;
  }
  const double shortfall = wanted - y[loop(RETURN)];
  f[loop(RETURN)] = 0.5 * (mixed - y[loop(RETURN)]);
  f[loop(SUPPLY)] = 0.1 * (y[loop(CONTROLLER)] + 2 * shortfall - y[loop(SUPPLY)]);
  f[loop(CONTROLLER)] = 1e-3 * shortfall;
}

static void wallPattern(void (*entry)(int, int), int left, int right, int layer) {
  for (int k = 0; k < LAYERS; k++) {
    entry(layer + k, k ? layer + k - 1 : left);
    if (k < LAYERS - 1) entry(layer + k, layer + k + 1);
  }
  entry(left, layer);
  if (right < 0) return;
  entry(layer + LAYERS - 1, right);
  entry(right, layer + LAYERS - 1);
}

void modelPattern(void (*entry)(int row, int column)) {
  for (int i = 0; i < loop(PER_LOOP); i++) entry(i, i);
  for (int room = 0; room < rooms; room++) {
    const int air = at(room, AIR);
    wallPattern(entry, air, at(room + 1, AIR), at(room, PARTITION));
    wallPattern(entry, air, -1, at(room, FACADE));
    entry(air, at(room - DOOR_REACH, AIR));
    entry(air, at(room + DOOR_REACH, AIR));
    entry(air, at(room, RADIATOR));
    entry(at(room, RADIATOR), air);
    entry(air, loop(SUPPLY));
    entry(loop(RETURN), air);
  }
  entry(loop(SUPPLY), loop(CONTROLLER));
  entry(loop(SUPPLY), loop(RETURN));
  entry(loop(CONTROLLER), loop(RETURN));
}

void modelFree(void) { free(sunshine); }
