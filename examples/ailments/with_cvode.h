/* What the ailing programs on CVODE or CVODES share. It comes after the header of either. */
#ifndef SUNTIMER_AILMENT_WITH_CVODE_H
#define SUNTIMER_AILMENT_WITH_CVODE_H

#include <sunlinsol/sunlinsol_dense.h>

#include "ailment.h"

static inline void useDenseSolver(void* solver, N_Vector state) {
  SUNMatrix matrix = SUNDenseMatrix(N_VGetLength(state), N_VGetLength(state), state->sunctx);
  CVodeSetLinearSolver(solver, SUNLinSol_Dense(state, matrix, state->sunctx), matrix);
}

/* Since the latest start. */
static inline long stepsOf(void* solver) {
  long steps = 0;
  CVodeGetNumSteps(solver, &steps);
  return steps;
}

static inline void printAndFree(void* solver, SUNContext context, int flag, long calls) {
  printf("flag %d, steps %ld, calls %ld\n", flag, stepsOf(solver), calls);
  CVodeFree(&solver);
  SUNContext_Free(&context);
}

#endif
