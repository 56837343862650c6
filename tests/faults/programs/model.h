/* Van der Pol's oscillator in CVODE, for the programs here.
 * What a program prints is the truth: its own count of calls, or SUNDIALS' own counters. */
#ifndef SUNTIMER_FAULTS_MODEL_H
#define SUNTIMER_FAULTS_MODEL_H

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunmatrix/sunmatrix_dense.h>

typedef struct {
  SUNContext context;
  N_Vector y;
  SUNMatrix matrix;
  SUNLinearSolver linear;
  void* cvode;
} Model;

static __thread long rhs_calls;
static void (*in_rhs)(void); /* if set, runs in every call of the right-hand side */

static int rhs(double t, N_Vector y, N_Vector ydot, void* data) {
  const double x = NV_Ith_S(y, 0), v = NV_Ith_S(y, 1);
  NV_Ith_S(ydot, 0) = v;
  NV_Ith_S(ydot, 1) = 10 * (1 - x * x) * v - x;
  rhs_calls++;
  if (in_rhs) in_rhs();
  return 0;
}

static inline Model create(void) {
  Model m;
  SUNContext_Create(SUN_COMM_NULL, &m.context);
  m.y = N_VNew_Serial(2, m.context);
  N_VConst(1, m.y);
  m.matrix = SUNDenseMatrix(2, 2, m.context);
  m.linear = SUNLinSol_Dense(m.y, m.matrix, m.context);
  m.cvode = CVodeCreate(CV_BDF, m.context);
  CVodeInit(m.cvode, rhs, 0, m.y);
  CVodeSStolerances(m.cvode, 1e-6, 1e-8);
  CVodeSetMaxNumSteps(m.cvode, -1);
  CVodeSetLinearSolver(m.cvode, m.linear, m.matrix);
  return m;
}

static inline void destroy(Model m) {
  CVodeFree(&m.cvode);
  SUNLinSolFree(m.linear);
  SUNMatDestroy(m.matrix);
  N_VDestroy(m.y);
  SUNContext_Free(&m.context);
}

/* Gives CVode's flag. An `end` of 1000 takes about 20 ms. */
static inline int solve(Model m, double end) {
  double t;
  return CVode(m.cvode, end, m.y, &t, CV_NORMAL);
}

#endif
