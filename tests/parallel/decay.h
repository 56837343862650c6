/* A small stiff problem for real CVODE, y' = -k y, whose callback counts its own calls. */
#ifndef SUNTIMER_DECAY_H
#define SUNTIMER_DECAY_H

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sundials/sundials_timer.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunmatrix/sunmatrix_dense.h>

#include "../timer/check.h"

typedef struct {
  SUNContext context;
  N_Vector y;
  SUNMatrix matrix;
  SUNLinearSolver dense;
  void* cvode;
  sunrealtype t;
  long calls, steps; /* the steps are known after decayEnd */
} Decay;

static inline int decayRhs(sunrealtype t, N_Vector y, N_Vector slope, void* data) {
  (void)t;
  ((Decay*)data)->calls++;
  NV_Ith_S(slope, 0) = -NV_Ith_S(y, 0);
  NV_Ith_S(slope, 1) = -1000 * NV_Ith_S(y, 1);
  return 0;
}

static inline void decayBegin(Decay* decay) {
#if SUNDIALS_VERSION_MAJOR >= 7
  REQUIRE(SUNContext_Create(SUN_COMM_NULL, &decay->context) == 0);
#else
  REQUIRE(SUNContext_Create(NULL, &decay->context) == 0);
#endif
  decay->t = 0;
  decay->y = N_VNew_Serial(2, decay->context);
  N_VConst(1, decay->y);
  decay->matrix = SUNDenseMatrix(2, 2, decay->context);
  decay->dense = SUNLinSol_Dense(decay->y, decay->matrix, decay->context);
  decay->cvode = CVodeCreate(CV_BDF, decay->context);
  REQUIRE(CVodeInit(decay->cvode, decayRhs, 0, decay->y) == 0);
  REQUIRE(CVodeSetUserData(decay->cvode, decay) == 0);
  REQUIRE(CVodeSStolerances(decay->cvode, 1e-4, 1e-6) == 0);
  REQUIRE(CVodeSetLinearSolver(decay->cvode, decay->dense, decay->matrix) == 0);
}

static inline void decayAdvance(Decay* decay) {
  REQUIRE(CVode(decay->cvode, decay->t + 1, decay->y, &decay->t, CV_NORMAL) == 0);
}

static inline void decayEnd(Decay* decay) {
  long steps = 0;
  REQUIRE(CVodeGetNumSteps(decay->cvode, &steps) == 0);
  decay->steps += steps;
  CVodeFree(&decay->cvode);
  SUNLinSolFree(decay->dense);
  SUNMatDestroy(decay->matrix);
  N_VDestroy(decay->y);
  SUNContext_Free(&decay->context);
}

/* Solves from the start a number of times. The counts add up. */
static inline void decaySolve(Decay* decay, int times) {
  for (int i = 0; i < times; i++) {
    decayBegin(decay);
    decayAdvance(decay);
    decayEnd(decay);
  }
}

/* Prints the truth that a test holds the profile against, as one line. */
static inline void decayPrint(const Decay* decay) {
  printf("counted %ld %ld\n", decay->calls, decay->steps);
  fflush(stdout);
}

#endif
