/* The linear solver that needs no thought: band if there is one, else dense while that fits. */
#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_spgmr.h>

#include "model.h"

enum { MOST_DENSE = 2000 };

Linear linearCreate(const Model* model, N_Vector y, const char* pattern_path) {
  (void)pattern_path;
  const int n = model->unknowns;
  Linear linear = {.matrix = NULL};
  if (model->half_bandwidth) {
    linear.matrix = SUNBandMatrix(n, model->half_bandwidth, model->half_bandwidth, y->sunctx);
    linear.solver = SUNLinSol_Band(y, linear.matrix, y->sunctx);
  } else if (n <= MOST_DENSE) {
    linear.matrix = SUNDenseMatrix(n, n, y->sunctx);
    linear.solver = SUNLinSol_Dense(y, linear.matrix, y->sunctx);
  } else {
    linear.solver = SUNLinSol_SPGMR(y, SUN_PREC_NONE, 20, y->sunctx);
  }
  return linear;
}

void linearFree(Linear* linear) {
  SUNLinSolFree(linear->solver);
  if (linear->matrix) SUNMatDestroy(linear->matrix);
}
