/* Mass-action kinetics. Species react with their kin and with a few radicals, at rates that span
 * six decades. They are numbered in no useful order, and most start at zero. */
#include <math.h>
#include <stdlib.h>

#include "model.h"

enum { REACTIONS_EACH = 3, KIN = 8, SPECIES_PER_RADICAL = 100, NOTHING = -1 };

/* from[0] + from[1] -> to[0] + to[1], where the second ones may be NOTHING. */
typedef struct {
  int from[2], to[2];
  double constant;
} Reaction;

static int species, count;
static Reaction* reactions;

static int pick(int reaction, int property, int choices) {
  return (int)(scatter(reaction, property) * choices);
}

/* The numbers of the species, in the order of their kinship. */
static int* shuffledNumbers(void) {
  int* numbers = allocate((size_t)species, sizeof *numbers);
  for (int i = 0; i < species; i++) {
    const int other = pick(i, 0, i + 1);
    numbers[i] = numbers[other];
    numbers[other] = i;
  }
  return numbers;
}

/* Each attempt draws the partners anew. */
static Reaction draw(const int* numbers, int r, int attempt) {
  const int own = r / REACTIONS_EACH;
  const int radicals = species / SPECIES_PER_RADICAL + 2;
  const int key = r + attempt * count;
  int kin[3];
  for (int k = 0; k < 3; k++) {
    const int distance = 1 + pick(key, 1 + k, KIN);
    kin[k] = numbers[(own + (pick(key, 4 + k, 2) ? distance : species - distance)) % species];
  }
  Reaction reaction = {.from = {numbers[own], kin[0]},
                       .to = {kin[1], kin[2]},
                       .constant = pow(10, 6 * scatter(r, 7) - 2)};
  if (r % REACTIONS_EACH == 0) {
    reaction.from[1] = NOTHING;
    reaction.to[1] = NOTHING;
  } else if (pick(key, 8, 10) == 0) {
    reaction.from[1] = pick(key, 9, radicals);
    reaction.to[1] = pick(key, 10, radicals);
  }
  return reaction;
}

static int hasCatalyst(const Reaction* r) {
  if (r->from[1] == NOTHING) return 0;
  return r->from[0] == r->to[1] || r->from[1] == r->to[0] || r->from[1] == r->to[1];
}

Model modelCreate(int about_unknowns) {
  species = about_unknowns;
  count = REACTIONS_EACH * species;
  reactions = allocate((size_t)count, sizeof *reactions);
  int* numbers = shuffledNumbers();
  for (int r = 0; r < count; r++) {
    int attempt = 0;
    do {
      reactions[r] = draw(numbers, r, attempt++);
    } while (hasCatalyst(&reactions[r]));
  }
  free(numbers);
  return (Model){.unknowns = species, .end = 10, .rtol = 1e-5, .atol = 1e-9};
}

void modelStart(sunrealtype* y) {
  for (int i = 0; i < species; i += 10) y[i] = 0.5 + scatter(i, 11);
}

void modelFunction(double t, const sunrealtype* y, const sunrealtype* yp, sunrealtype* f) {
  (void)t, (void)yp;
  for (int i = 0; i < species; i++) f[i] = 0;
  for (const Reaction* r = reactions; r < reactions + count; r++) {
    double rate = r->constant * y[r->from[0]];
    if (r->from[1] != NOTHING) {
      rate *= y[r->from[1]];
      f[r->from[1]] -= rate;
      f[r->to[1]] += rate;
    }
    f[r->from[0]] -= rate;
    f[r->to[0]] += rate;
  }
}

void modelPattern(void (*entry)(int row, int column)) {
  for (const Reaction* r = reactions; r < reactions + count; r++) {
    const int partners = r->from[1] == NOTHING ? 1 : 2;
    for (int cause = 0; cause < partners; cause++) {
      for (int k = 0; k < partners; k++) {
        entry(r->from[k], r->from[cause]);
        entry(r->to[k], r->from[cause]);
      }
    }
  }
}

void modelFree(void) { free(reactions); }
