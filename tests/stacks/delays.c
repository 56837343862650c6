/* A solve whose time is known: each helper uses a set part of the thread's processor time.
 *
 *   delays SECONDS [TURNS [THREADS]]
 *
 * Each thread takes SECONDS, in TURNS solves. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunmatrix/sunmatrix_dense.h>

#include "seconds.h"

#ifndef SUN_COMM_NULL
#define SUN_COMM_NULL NULL /* SUNDIALS 6 */
#endif

enum { MAX_THREADS = 8, ROUNDS_BETWEEN_LOOKS = 5000 };

static double turn_seconds;
static long turns = 1;
static __thread int owes_function, owes_jacobian, owes_solve;

/* The thread's clock takes a system call, so it is read only when the time may be used up. */
static inline __attribute__((always_inline)) void useProcessor(double seconds) {
  const double due = secondsOn(CLOCK_THREAD_CPUTIME_ID) + seconds;
  double left = seconds;
  while (left > 0) {
    const double earliest_end = secondsOn(CLOCK_MONOTONIC) + left;
    while (secondsOn(CLOCK_MONOTONIC) < earliest_end) {
      for (volatile int round = 0; round < ROUNDS_BETWEEN_LOOKS; round++) {
      }
    }
    left = due - secondsOn(CLOCK_THREAD_CPUTIME_ID);
  }
}

#define HELPER(name, share)                                                                        \
  static __attribute__((noinline)) void name(void) { useProcessor((share)*turn_seconds); }

HELPER(viscosity, 0.35)
HELPER(enthalpy, 0.2)
HELPER(friction, 0.1)
HELPER(derivatives, 0.15)
HELPER(refinement, 0.12)
HELPER(output, 0.08)

static int decay(sunrealtype t, N_Vector y, N_Vector rate, void* data) {
  if (owes_function) {
    viscosity();
    enthalpy();
    friction();
  }
  owes_function = 0;
  N_VScale(-1, y, rate);
  return 0;
}

static int jacobian(sunrealtype t, N_Vector y, N_Vector rate, SUNMatrix matrix, void* data,
                    N_Vector work1, N_Vector work2, N_Vector work3) {
  if (owes_jacobian) derivatives();
  owes_jacobian = 0;
  SM_ELEMENT_D(matrix, 0, 0) = -1;
  return 0;
}

static int refinedSolution(SUNLinearSolver solver, SUNMatrix matrix, N_Vector x, N_Vector b,
                           sunrealtype tolerance) {
  if (owes_solve) refinement();
  owes_solve = 0;
  return SUNLinSolSolve_Dense(solver, matrix, x, b, tolerance);
}

static void* solve(void* unused) {
  SUNContext context = NULL;
  SUNContext_Create(SUN_COMM_NULL, &context);
  N_Vector y = N_VNew_Serial(1, context);
  N_VConst(1, y);
  SUNMatrix matrix = SUNDenseMatrix(1, 1, context);
  SUNLinearSolver solver = SUNLinSol_Dense(y, matrix, context);
  solver->ops->solve = refinedSolution;
  void* cvode = CVodeCreate(CV_BDF, context);
  if (CVodeInit(cvode, decay, 0, y) || CVodeSStolerances(cvode, 1e-3, 1e-6) ||
      CVodeSetLinearSolver(cvode, solver, matrix) || CVodeSetJacFn(cvode, jacobian))
    abort();
  for (long turn = 0; turn != turns; turn++) {
    sunrealtype t = 0;
    owes_function = owes_jacobian = owes_solve = 1;
    N_VConst(1, y);
    if (CVodeReInit(cvode, 0, y) || CVode(cvode, 1e-3, y, &t, CV_NORMAL) < 0) abort();
    output();
  }
  printf("%.9g\n", (double)N_VMaxNorm(y));
  CVodeFree(&cvode);
  SUNLinSolFree(solver);
  SUNMatDestroy(matrix);
  N_VDestroy(y);
  SUNContext_Free(&context);
  return unused;
}

int main(int argc, char** argv) {
  if (argc > 2) turns = strtol(argv[2], NULL, 10);
  turn_seconds = strtod(argv[1], NULL) / (double)turns;
  const long count = argc > 3 ? strtol(argv[3], NULL, 10) : 1;
  pthread_t threads[MAX_THREADS];
  for (long i = 1; i < count; i++) pthread_create(&threads[i], NULL, solve, NULL);
  solve(NULL);
  for (long i = 1; i < count; i++) pthread_join(threads[i], NULL);
  return 0;
}
