/* Takes what a driver offers. */
#include <stdlib.h>

#include <sunmatrix/sunmatrix_sparse.h>

#include "choice_impl.h"

SUNTimerChoice SUNTimerChoice_Create(N_Vector y) {
  SUNTimerChoice choice = y ? calloc(1, sizeof *choice) : NULL;
  if (!choice) return NULL;
  choice->offer.y = y;
  choice->offer.upper = choice->offer.lower = choice->offer.nonzeros = CHOICE_UNSET;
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
  choice->offer.format = format;
  return SUNTIMER_CHOICE_SUCCESS;
}

/* What a callback is for. The first three are the direct solvers' Jacobians. */
enum { TIMES = CHOICE_SPGMR, PRECONDITIONER, LOCAL_RESIDUAL, INVALID };

static int purposeOf(SUNMatrix_ID kind) {
  return kind == SUNMATRIX_DENSE    ? CHOICE_DENSE
         : kind == SUNMATRIX_BAND   ? CHOICE_BAND
         : kind == SUNMATRIX_SPARSE ? CHOICE_KLU
                                    : INVALID;
}

static int take(SUNTimerChoice choice, int family, int purpose, sunTimerCallback setup,
                sunTimerCallback callback) {
  if (!choice || purpose == INVALID || !callback) return SUNTIMER_CHOICE_ERR_ARGUMENT;
  sunTimerOffer* offer = &choice->offer;
  offer->families |= family;
  if (purpose == TIMES) {
    offer->times_setup = setup;
    offer->times = callback;
  } else if (purpose == PRECONDITIONER) {
    offer->pre_setup = setup;
    offer->pre_solve = callback;
  } else if (purpose == LOCAL_RESIDUAL) {
    offer->local_residual = callback;
  } else {
    offer->jacobians[purpose] = callback;
  }
  return SUNTIMER_CHOICE_SUCCESS;
}

int SUNTimerChoice_SetJacobian(SUNTimerChoice choice, SUNMatrix_ID kind,
                               int (*jacobian)(sunrealtype, N_Vector, N_Vector, SUNMatrix, void*,
                                               N_Vector, N_Vector, N_Vector)) {
  return take(choice, CHOICE_FOR_ODE, purposeOf(kind), NULL, (sunTimerCallback)jacobian);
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
  return take(choice, CHOICE_FOR_DAE, purposeOf(kind), NULL, (sunTimerCallback)jacobian);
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
