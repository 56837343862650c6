#include "integrator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int must(int flag) {
  if (flag >= 0) return flag;
  fprintf(stderr, "error: flag %d\n", flag);
  exit(1);
}

static int residual(sunrealtype t, N_Vector y, N_Vector yp, N_Vector result, void* data) {
  const int flag = ((Integrator*)data)->rhs(t, y, result, data);
  N_VLinearSum(1, yp, -1, result, result);
  return flag;
}

void createIntegrator(Integrator* integrator, const char* package, CVRhsFn rhs, int size) {
  *integrator = (Integrator){.package = strcmp(package, "ida") == 0      ? WITH_IDA
                                        : strcmp(package, "arkode") == 0 ? WITH_ARKODE
                                                                         : WITH_CVODE,
                             .rhs = rhs};
  must(SUNContext_Create(NO_COMMUNICATOR, &integrator->context));
  integrator->y = N_VNew_Serial(size, integrator->context);
  integrator->yp = N_VClone(integrator->y);
}

void startIntegrator(Integrator* integrator) {
  const sunrealtype t = integrator->t;
  N_Vector y = integrator->y, yp = integrator->yp;
  void* mem = integrator->mem;
  if (integrator->package == WITH_CVODE) {
    if (!mem) integrator->mem = CVodeCreate(CV_BDF, integrator->context);
    must(mem ? CVodeReInit(mem, t, y) : CVodeInit(integrator->mem, integrator->rhs, t, y));
  } else if (integrator->package == WITH_IDA) {
    integrator->rhs(t, y, yp, integrator);
    if (!mem) integrator->mem = IDACreate(integrator->context);
    must(mem ? IDAReInit(mem, t, y, yp) : IDAInit(integrator->mem, residual, t, y, yp));
  } else if (mem) {
    must(ARKStepReInit(mem, NULL, integrator->rhs, t, y));
  } else {
    integrator->mem = ARKStepCreate(NULL, integrator->rhs, t, y, integrator->context);
  }
  must(CALL(integrator, SetUserData, integrator));
}

void attachSolver(Integrator* integrator) {
  must(CALL(integrator, SetLinearSolver, integrator->linear_solver, integrator->matrix));
}

int advance(Integrator* integrator, double until, int task) {
  void* mem = integrator->mem;
  if (integrator->package == WITH_CVODE)
    return must(CVode(mem, until, integrator->y, &integrator->t, task));
  if (integrator->package == WITH_IDA)
    return must(IDASolve(mem, until, &integrator->t, integrator->y, integrator->yp, task));
  return must(ARK(Evolve)(mem, until, integrator->y, &integrator->t, task));
}

void freeIntegrator(Integrator* integrator) {
  if (integrator->package == WITH_CVODE) CVodeFree(&integrator->mem);
  if (integrator->package == WITH_IDA) IDAFree(&integrator->mem);
  if (integrator->package == WITH_ARKODE) ARK(Free)(&integrator->mem);
  SUNLinSolFree(integrator->linear_solver);
  SUNMatDestroy(integrator->matrix);
  N_VDestroy(integrator->y);
  N_VDestroy(integrator->yp);
  SUNContext_Free(&integrator->context);
}
