/* The heat equation in IDA or IDAS, as y' - A y = 0. */
#include PACKAGE_HEADER

#include "heat.h"

const int package_is_ida = 1;

static int residual(sunrealtype t, N_Vector y, N_Vector yp, N_Vector res, void* seen) {
  heatRate(t, y, res, seen);
  N_VLinearSum(1, yp, -1, res, res);
  return 0;
}

static int localResidual(sunindextype length, sunrealtype t, N_Vector y, N_Vector yp, N_Vector res,
                         void* seen) {
  return length == HEAT_POINTS ? residual(t, y, yp, res, seen) : -1;
}

static int jacobian(sunrealtype t, sunrealtype cj, N_Vector y, N_Vector yp, N_Vector res,
                    SUNMatrix matrix, void* seen, N_Vector work1, N_Vector work2, N_Vector work3) {
  return heatMatrix(cj, -1, matrix, seen);
}

static int timesSetup(sunrealtype t, N_Vector y, N_Vector yp, N_Vector res, sunrealtype cj,
                      void* seen) {
  ((Seen*)seen)->times_setups++;
  return 0;
}

static int times(sunrealtype t, N_Vector y, N_Vector yp, N_Vector res, N_Vector v, N_Vector product,
                 sunrealtype cj, void* seen, N_Vector work1, N_Vector work2) {
  ((Seen*)seen)->times++;
  heatApply(cj, -1, v, product);
  return 0;
}

static int preSetup(sunrealtype t, N_Vector y, N_Vector yp, N_Vector res, sunrealtype cj,
                    void* seen) {
  ((Seen*)seen)->pre_setups++;
  return 0;
}

static int preSolve(sunrealtype t, N_Vector y, N_Vector yp, N_Vector res, N_Vector r, N_Vector z,
                    sunrealtype cj, sunrealtype delta, void* seen) {
  return heatPrecondition(cj, -1, r, z, seen);
}

void* packageCreate(N_Vector y, Seen* seen) {
  void* mem = IDACreate(y->sunctx);
  N_Vector yp = N_VClone(y);
  heatApply(0, 1, y, yp);
  IDAInit(mem, residual, 0, y, yp);
  IDASStolerances(mem, 1e-5, 1e-5);
  IDASetUserData(mem, seen);
  IDASetMaxNumSteps(mem, 10000);
  N_VDestroy(yp);
  return mem;
}

void packageOffer(SUNTimerChoice choice) {
  SUNTimerChoice_SetJacobianIDA(choice, SUNMATRIX_DENSE, jacobian);
  SUNTimerChoice_SetJacobianIDA(choice, SUNMATRIX_BAND, jacobian);
  SUNTimerChoice_SetJacobianIDA(choice, SUNMATRIX_SPARSE, jacobian);
  SUNTimerChoice_SetJacTimesIDA(choice, timesSetup, times);
  SUNTimerChoice_SetPreconditionerIDA(choice, preSetup, preSolve);
  SUNTimerChoice_SetLocalResidualIDA(choice, localResidual);
}

void packageOfferFunction(SUNTimerChoice choice) {
  SUNTimerChoice_SetFunctionIDA(choice, residual);
}

int packageAttach(SUNTimerChoice choice, void* mem, const char* text) {
  return SUNTimerChoice_AttachIDA(choice, mem, text);
}

int packageSolve(void* mem, sunrealtype t, N_Vector y) {
  N_Vector yp = N_VClone(y);
  const int flag = IDASolve(mem, t, &t, y, yp, IDA_NORMAL);
  N_VDestroy(yp);
  return flag;
}

long packagePreconditionerSolves(void* mem) {
  long count = -1;
  IDAGetNumPrecSolves(mem, &count);
  return count;
}

int packageOrder(void* mem) {
  int order = 0;
  IDAGetLastOrder(mem, &order);
  return order;
}

void packageFree(void* mem) { IDAFree(&mem); }
