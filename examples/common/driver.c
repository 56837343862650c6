/* A driver that offers all it has to the choice by name, and times its own output. */
#include "driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <nvector/nvector_serial.h>
#include <sundials/sundials_timer.h>
#include <sunlinsol/sunlinsol_band.h>
#include <sunmatrix/sunmatrix_sparse.h>
#include <suntimer/choice.h>

static int integrate(Problem* problem, void* cvode, N_Vector y, sunrealtype* states) {
  const int output_timer = SUNTimer_Register("output");
  for (int output = 0; output < problem->outputs; output++) {
    if (problem->advance(problem, cvode, output, y) < 0) return 1;
    SUNTimer_Start(output_timer);
    memcpy(states, N_VGetArrayPointer(y), (size_t)problem->unknowns * sizeof *states);
    states += problem->unknowns;
    SUNTimer_Stop(output_timer);
  }
  return 0;
}

static int integrateByChoice(Problem* problem, void* cvode, N_Vector y, sunrealtype* states,
                             const char* solver) {
  SUNTimerChoice choice = SUNTimerChoice_Create(y);
  SUNTimerChoice_SetFunction(choice, problem->rhs);
  SUNTimerChoice_SetBandwidths(choice, problem->half_bandwidth, problem->half_bandwidth);
  SUNTimerChoice_SetSparsity(choice, problem->nonzeros, CSR_MAT);
  SUNTimerChoice_SetJacobian(choice, SUNMATRIX_DENSE, problem->jacobian);
  SUNTimerChoice_SetJacobian(choice, SUNMATRIX_BAND, problem->jacobian);
  SUNTimerChoice_SetJacobian(choice, SUNMATRIX_SPARSE, problem->jacobian);
  SUNTimerChoice_SetPreconditioner(choice, problem->pre_setup, problem->pre_solve);
  const int failed =
      SUNTimerChoice_AttachCVode(choice, cvode, solver) || integrate(problem, cvode, y, states);
  if (!failed)
    printf("%lld unknowns, %s\n", (long long)problem->unknowns, SUNTimerChoice_Name(choice));
  SUNTimerChoice_Free(&choice);
  return failed;
}

static int integrateByBand(Problem* problem, void* cvode, N_Vector y, sunrealtype* states) {
  const sunindextype width = problem->half_bandwidth;
  SUNMatrix matrix = SUNBandMatrix(problem->unknowns, width, width, y->sunctx);
  SUNLinearSolver band = matrix ? SUNLinSol_Band(y, matrix, y->sunctx) : NULL;
  const int failed = CVodeSetLinearSolver(cvode, band, matrix) ||
                     CVodeSetJacFn(cvode, problem->jacobian) ||
                     integrate(problem, cvode, y, states);
  SUNLinSolFree(band);
  SUNMatDestroy(matrix);
  return failed;
}

sunrealtype* solveProblem(Problem* problem, const char* solver) {
  SUNContext context = NULL;
  N_Vector y = NULL;
  sunrealtype* states = calloc((size_t)problem->unknowns * problem->outputs, sizeof *states);
  if (!SUNContext_Create(SUN_COMM_NULL, &context)) y = N_VNew_Serial(problem->unknowns, context);
  void* cvode = states && y ? problemIntegrator(problem, y) : NULL;
  if (!cvode) fputs("cannot set up the integrator\n", stderr);
  if (!cvode || (solver ? integrateByChoice(problem, cvode, y, states, solver)
                        : integrateByBand(problem, cvode, y, states))) {
    free(states);
    states = NULL;
  }
  CVodeFree(&cvode);
  N_VDestroy(y);
  SUNContext_Free(&context);
  return states;
}

int judgeError(double error, double tolerance) {
  SUNTimer_SetValue("error", error);
  printf("error %.2e\n", error);
  if (error <= tolerance) return 0;
  fprintf(stderr, "the error %.2e is above the tolerance %g\n", error, tolerance);
  return 1;
}
