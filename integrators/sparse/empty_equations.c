#include "empty_equations.h"

/* The first row that has an entry and is 0 in both results, or -1. */
static int firstEmpty(const sunTimerSparse* jacobian, const sunTimerReal* f,
                      const sunTimerReal* moved) {
  for (int k = 0; k < sunTimerSparseCount(jacobian); k++) {
    const int row = jacobian->rows[k];
    if (jacobian->values[k] != 0 && f[row] == 0 && moved[row] == 0) return row;
  }
  return -1;
}

int sunTimerFindEmptyEquation(sunTimerEvaluator* evaluator, const sunTimerState* state,
                              const sunTimerSparse* jacobian) {
  if (firstEmpty(jacobian, state->f, state->f) < 0) return -1;
  sunTimerEvaluatorPlace(evaluator, state, SPARSE_NEAR);
  for (int j = 0; j < jacobian->column_count; j++)
    sunTimerEvaluatorMove(evaluator, j, (sunTimerReal)sunTimerEvaluatorRandom(evaluator));
  return sunTimerEvaluate(evaluator) ? -1 : firstEmpty(jacobian, state->f, evaluator->f);
}
