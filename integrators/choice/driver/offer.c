/* Takes what a driver offers. */
#include <stdlib.h>

#include <sunmatrix/sunmatrix_sparse.h>

#include "driver.h"

SUNTimerChoice SUNTimerChoice_Create(N_Vector y) {
  SUNTimerChoice choice = y ? calloc(1, sizeof *choice) : NULL;
  if (!choice) return NULL;
  choice->y = y;
  choice->offer = (sunTimerOffer){.by_driver = 1,
                                  .index_bytes = sizeof(sunindextype),
                                  .upper = CHOICE_UNSET,
                                  .lower = CHOICE_UNSET,
                                  .nonzeros = CHOICE_UNSET};
  return choice;
}

int SUNTimerChoice_SetBandwidths(SUNTimerChoice choice, sunindextype upper, sunindextype lower) {
  if (!choice || upper < 0 || lower < 0) return SUNTIMER_CHOICE_ERR_ARGUMENT;
  choice->offer.upper = upper;
  choice->offer.lower = lower;
  return SUNTIMER_CHOICE_SUCCESS;
}

int SUNTimerChoice_SetSparsity(SUNTimerChoice choice, sunindextype nonzeros, int format) {
  if (!choice || nonzeros < 1 || (format != CSC_MAT && format != CSR_MAT)) {
    return SUNTIMER_CHOICE_ERR_ARGUMENT;
  }
  choice->offer.nonzeros = nonzeros;
  choice->offer.by_rows = format == CSR_MAT;
  return SUNTIMER_CHOICE_SUCCESS;
}

typedef enum { FUNCTION, TIMES, PRECONDITIONER, LOCAL_RESIDUAL } Purpose;

static int take(SUNTimerChoice choice, int family, Purpose purpose, sunTimerCallback setup,
                sunTimerCallback callback) {
  if (!choice || !callback) return SUNTIMER_CHOICE_ERR_ARGUMENT;
  sunTimerOffer* offer = &choice->offer;
  choice->families |= family;
  if (purpose == TIMES) {
    offer->times_setup = setup;
    offer->times = callback;
  } else if (purpose == PRECONDITIONER) {
    offer->pre_setup = setup;
    offer->pre_solve = callback;
  } else if (purpose == LOCAL_RESIDUAL) {
    offer->local_residual = callback;
  } else {
    offer->function = callback;
  }
  return SUNTIMER_CHOICE_SUCCESS;
}

static int takeJacobian(SUNTimerChoice choice, int family, SUNMatrix_ID id,
                        sunTimerCallback jacobian) {
  const sunTimerMatrixKind kind = id == SUNMATRIX_DENSE    ? CHOICE_DENSE_MATRIX
                                  : id == SUNMATRIX_BAND   ? CHOICE_BAND_MATRIX
                                  : id == SUNMATRIX_SPARSE ? CHOICE_SPARSE_MATRIX
                                                           : CHOICE_NO_MATRIX;
  if (!choice || !kind || !jacobian) return SUNTIMER_CHOICE_ERR_ARGUMENT;
  choice->families |= family;
  choice->offer.jacobians[kind] = jacobian;
  return SUNTIMER_CHOICE_SUCCESS;
}

int SUNTimerChoice_SetFunction(SUNTimerChoice choice,
                               int (*function)(sunrealtype, N_Vector, N_Vector, void*)) {
  return take(choice, CHOICE_FOR_ODE, FUNCTION, NULL, (sunTimerCallback)function);
}

int SUNTimerChoice_SetFunctionIDA(SUNTimerChoice choice,
                                  int (*residual)(sunrealtype, N_Vector, N_Vector, N_Vector,
                                                  void*)) {
  return take(choice, CHOICE_FOR_DAE, FUNCTION, NULL, (sunTimerCallback)residual);
}

int SUNTimerChoice_SetJacobian(SUNTimerChoice choice, SUNMatrix_ID kind,
                               int (*jacobian)(sunrealtype, N_Vector, N_Vector, SUNMatrix, void*,
                                               N_Vector, N_Vector, N_Vector)) {
  return takeJacobian(choice, CHOICE_FOR_ODE, kind, (sunTimerCallback)jacobian);
}

int SUNTimerChoice_SetJacTimes(SUNTimerChoice choice,
                               int (*setup)(sunrealtype, N_Vector, N_Vector, void*),
                               int (*times)(N_Vector, N_Vector, sunrealtype, N_Vector, N_Vector,
                                            void*, N_Vector)) {
  return take(choice, CHOICE_FOR_ODE, TIMES, (sunTimerCallback)setup, (sunTimerCallback)times);
}

int SUNTimerChoice_SetPreconditioner(SUNTimerChoice choice,
                                     int (*setup)(sunrealtype, N_Vector, N_Vector, sunbooleantype,
                                                  sunbooleantype*, sunrealtype, void*),
                                     int (*solve)(sunrealtype, N_Vector, N_Vector, N_Vector,
                                                  N_Vector, sunrealtype, sunrealtype, int, void*)) {
  return take(choice, CHOICE_FOR_ODE, PRECONDITIONER, (sunTimerCallback)setup,
              (sunTimerCallback)solve);
}

int SUNTimerChoice_SetJacobianIDA(SUNTimerChoice choice, SUNMatrix_ID kind,
                                  int (*jacobian)(sunrealtype, sunrealtype, N_Vector, N_Vector,
                                                  N_Vector, SUNMatrix, void*, N_Vector, N_Vector,
                                                  N_Vector)) {
  return takeJacobian(choice, CHOICE_FOR_DAE, kind, (sunTimerCallback)jacobian);
}

int SUNTimerChoice_SetJacTimesIDA(SUNTimerChoice choice,
                                  int (*setup)(sunrealtype, N_Vector, N_Vector, N_Vector,
                                               sunrealtype, void*),
                                  int (*times)(sunrealtype, N_Vector, N_Vector, N_Vector, N_Vector,
                                               N_Vector, sunrealtype, void*, N_Vector, N_Vector)) {
  return take(choice, CHOICE_FOR_DAE, TIMES, (sunTimerCallback)setup, (sunTimerCallback)times);
}

int SUNTimerChoice_SetPreconditionerIDA(SUNTimerChoice choice,
                                        int (*setup)(sunrealtype, N_Vector, N_Vector, N_Vector,
                                                     sunrealtype, void*),
                                        int (*solve)(sunrealtype, N_Vector, N_Vector, N_Vector,
                                                     N_Vector, N_Vector, sunrealtype, sunrealtype,
                                                     void*)) {
  return take(choice, CHOICE_FOR_DAE, PRECONDITIONER, (sunTimerCallback)setup,
              (sunTimerCallback)solve);
}

int SUNTimerChoice_SetLocalResidualIDA(SUNTimerChoice choice,
                                       int (*residual)(sunindextype, sunrealtype, N_Vector,
                                                       N_Vector, N_Vector, void*)) {
  return take(choice, CHOICE_FOR_DAE, LOCAL_RESIDUAL, NULL, (sunTimerCallback)residual);
}
