/* `reactions RTOL SEED` draws a network of reactions with rates over thirteen orders of magnitude,
 * as a DAE whose first equation is the conserved sum. Prints the state at each output that IDA
 * reaches. */
#include "draw.h"
#include "model.h"

enum { SPECIES = 16, REACTIONS = 2 * SPECIES, NONE = -1, OUTPUTS = 5, STEP_LIMIT = 2000 };

typedef struct {
  int from[2], to[2];
  double constant;
} Reaction;

static Reaction reactions[REACTIONS];

static int rates(double t, N_Vector y, N_Vector f, void* data) {
  N_VConst(0, f);
  for (const Reaction* r = reactions; r < reactions + REACTIONS; r++) {
    const int partners = r->from[1] == NONE ? 1 : 2;
    double rate = r->constant;
    for (int i = 0; i < partners; i++) rate *= NV_Ith_S(y, r->from[i]);
    for (int i = 0; i < partners; i++) {
      NV_Ith_S(f, r->from[i]) -= rate;
      NV_Ith_S(f, r->to[i]) += rate;
    }
  }
  return 0;
}

static int residual(double t, N_Vector y, N_Vector yp, N_Vector r, void* data) {
  residualOfModel(t, y, yp, r, data);
  NV_Ith_S(r, 0) = -2;
  for (int i = 0; i < SPECIES; i++) NV_Ith_S(r, 0) += NV_Ith_S(y, i);
  return 0;
}

/* A ring of decays, and as many reactions between two species. */
static void drawReactions(void) {
  for (int i = 0; i < SPECIES; i++) {
    reactions[i] = (Reaction){.from = {i, NONE},
                              .to = {(i + 1) % SPECIES, NONE},
                              .constant = pow(10, draw(800) / 100.0 - 3)};
    Reaction* pair = &reactions[SPECIES + i];
    for (int k = 0; k < 2; k++) {
      pair->from[k] = draw(SPECIES);
      pair->to[k] = draw(SPECIES);
    }
    pair->constant = pow(10, draw(1000) / 100.0);
  }
}

int main(int argc, char** argv) {
  if (argc != 3) return 3;
  const double rtol = strtod(argv[1], NULL);
  seedDraws(strtol(argv[2], NULL, 10));
  drawReactions();
  Model model = {.rates = rates, .rtol = rtol, .atol = 1e-4 * rtol, .bandwidth = DENSE};
  createState(&model, SPECIES, 0);
  NV_Ith_S(model.y, 0) = 1;
  NV_Ith_S(model.y, SPECIES / 2) = 1;
  rates(0, model.y, model.yp, NULL);
  startIda(&model, residual);
  IDASetMaxNumSteps(model.mem, STEP_LIMIT);
  for (int output = 0; output < OUTPUTS && advance(&model, "ida", pow(10, output - 2)) == 0;
       output++) {
    for (int i = 0; i < SPECIES; i++) printf("value %.17g\n", NV_Ith_S(model.y, i));
  }
  return 0;
}
