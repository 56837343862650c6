/* Takes what a driver offers. */
#include <stdlib.h>
#include <string.h>

#include <sunmatrix/sunmatrix_band.h>
#include <sunmatrix/sunmatrix_dense.h>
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

int SUNTimerChoice_SetConstraints(SUNTimerChoice choice, N_Vector constraints) {
  if (!choice || !constraints) return SUNTIMER_CHOICE_ERR_ARGUMENT;
  const long long count =
      sunTimerIsOnHost(constraints) ? N_VGetLength(constraints) : sunTimerBlockLength(constraints);
  if (count <= 0) return SUNTIMER_CHOICE_SUCCESS; /* we take no differences */
  const sunrealtype* signs = N_VGetArrayPointer(constraints);
  const size_t length = (size_t)count;
  sunrealtype* copy = malloc(length * sizeof *copy);
  if (!copy) return SUNTIMER_CHOICE_ERR_MEMORY;
  free(choice->conditions.constraints);
  choice->conditions.constraints = memcpy(copy, signs, length * sizeof *copy);
  choice->conditions.constraint_count = (long long)length;
  return SUNTIMER_CHOICE_SUCCESS;
}

int SUNTimerChoice_SetPreRhsFn(SUNTimerChoice choice, int (*hook)(sunrealtype, N_Vector, void*)) {
  if (!choice) return SUNTIMER_CHOICE_ERR_ARGUMENT;
  choice->conditions.before_function = (sunTimerCallback)hook;
  return SUNTIMER_CHOICE_SUCCESS;
}

int SUNTimerChoice_SetScaleKIN(SUNTimerChoice choice, N_Vector u_scale) {
  if (!choice || !u_scale) return SUNTIMER_CHOICE_ERR_ARGUMENT;
  choice->conditions.unknown_scale = u_scale;
  return SUNTIMER_CHOICE_SUCCESS;
}

int SUNTimerChoice_SetRelErrFuncKIN(SUNTimerChoice choice, sunrealtype error) {
  if (!choice || !(error >= 0)) return SUNTIMER_CHOICE_ERR_ARGUMENT;
  choice->conditions.function_error = (double)error;
  return SUNTIMER_CHOICE_SUCCESS;
}

int SUNTimerChoice_SetPicardKIN(SUNTimerChoice choice) {
  if (!choice) return SUNTIMER_CHOICE_ERR_ARGUMENT;
  choice->offer.is_picard = 1;
  choice->unsuited |= ~(1U << SUNTIMER_KINSOL);
  return SUNTIMER_CHOICE_SUCCESS;
}

/* The families that a callback's type suits. */
enum { FOR_ODE = 1 << SUNTIMER_CVODE | 1 << SUNTIMER_ARKODE, FOR_DAE = 1 << SUNTIMER_IDA };
enum { FOR_SYSTEM = 1 << SUNTIMER_KINSOL };
enum {
  FOR_BACKWARD_ODE = 1 << (SUNTIMER_FAMILY_COUNT + SUNTIMER_CVODE),
  FOR_BACKWARD_DAE = 1 << (SUNTIMER_FAMILY_COUNT + SUNTIMER_IDA)
};

typedef enum { FUNCTION, TIMES, PRECONDITIONER, LOCAL_RESIDUAL } Purpose;

static int take(SUNTimerChoice choice, unsigned families, Purpose purpose, sunTimerCallback setup,
                sunTimerCallback callback) {
  if (!choice || !callback) return SUNTIMER_CHOICE_ERR_ARGUMENT;
  sunTimerOffer* offer = &choice->offer;
  choice->unsuited |= ~families;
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

static sunTimerMatrixKind kindOf(SUNMatrix_ID id) {
  return id == SUNMATRIX_DENSE    ? SUNTIMER_DENSE_MATRIX
         : id == SUNMATRIX_BAND   ? SUNTIMER_BAND_MATRIX
         : id == SUNMATRIX_SPARSE ? SUNTIMER_SPARSE_MATRIX
                                  : SUNTIMER_NO_MATRIX;
}

static int takeJacobian(SUNTimerChoice choice, unsigned families, SUNMatrix_ID id,
                        sunTimerCallback jacobian) {
  const sunTimerMatrixKind kind = kindOf(id);
  if (!choice || !kind || !jacobian) return SUNTIMER_CHOICE_ERR_ARGUMENT;
  choice->unsuited |= ~families;
  choice->offer.jacobians[kind] = jacobian;
  return SUNTIMER_CHOICE_SUCCESS;
}

int SUNTimerChoice_SetFunction(SUNTimerChoice choice,
                               int (*function)(sunrealtype, N_Vector, N_Vector, void*)) {
  return take(choice, FOR_ODE, FUNCTION, NULL, (sunTimerCallback)function);
}

/* Whether it is one of SUNDIALS' own, and of the size of the choice's states. */
static int isReadable(SUNTimerChoice choice, SUNMatrix matrix) {
  if (!matrix->ops->getid || !sunTimerIsOnHost(choice->y)) return 0;
  const sunindextype n = N_VGetLength(choice->y);
  switch (SUNMatGetID(matrix)) {
  case SUNMATRIX_DENSE: return SM_ROWS_D(matrix) == n && SM_COLUMNS_D(matrix) == n;
  case SUNMATRIX_BAND: return SM_COLUMNS_B(matrix) == n;
  case SUNMATRIX_SPARSE: return SM_ROWS_S(matrix) == n && SM_COLUMNS_S(matrix) == n;
  default: return 0;
  }
}

int SUNTimerChoice_SetMassMatrix(SUNTimerChoice choice, SUNMatrix matrix,
                                 int (*mass)(sunrealtype, SUNMatrix, void*, N_Vector, N_Vector,
                                             N_Vector),
                                 sunbooleantype time_dependent) {
  if (!choice || !matrix || !mass || !isReadable(choice, matrix)) {
    return SUNTIMER_CHOICE_ERR_ARGUMENT;
  }
  choice->unsuited |= ~(1U << SUNTIMER_ARKODE);
  choice->offer.mass = (sunTimerMassOffer){.form = CHOICE_MASS_MATRIX,
                                           .varies = time_dependent,
                                           .kind = kindOf(SUNMatGetID(matrix)),
                                           .matrix = matrix,
                                           .function = (sunTimerCallback)mass};
  return SUNTIMER_CHOICE_SUCCESS;
}

int SUNTimerChoice_SetMassTimes(SUNTimerChoice choice, int (*setup)(sunrealtype, void*),
                                int (*times)(N_Vector, N_Vector, sunrealtype, void*), void* data,
                                sunbooleantype time_dependent) {
  if (!choice || !times) return SUNTIMER_CHOICE_ERR_ARGUMENT;
  choice->unsuited |= ~(1U << SUNTIMER_ARKODE);
  choice->offer.mass = (sunTimerMassOffer){.form = CHOICE_MASS_PRODUCT,
                                           .varies = time_dependent,
                                           .times_setup = (sunTimerCallback)setup,
                                           .times = (sunTimerCallback)times,
                                           .times_data = data};
  return SUNTIMER_CHOICE_SUCCESS;
}

int SUNTimerChoice_SetFunctionIDA(SUNTimerChoice choice,
                                  int (*residual)(sunrealtype, N_Vector, N_Vector, N_Vector,
                                                  void*)) {
  return take(choice, FOR_DAE, FUNCTION, NULL, (sunTimerCallback)residual);
}

int SUNTimerChoice_SetJacobian(SUNTimerChoice choice, SUNMatrix_ID kind,
                               int (*jacobian)(sunrealtype, N_Vector, N_Vector, SUNMatrix, void*,
                                               N_Vector, N_Vector, N_Vector)) {
  return takeJacobian(choice, FOR_ODE, kind, (sunTimerCallback)jacobian);
}

int SUNTimerChoice_SetJacTimes(SUNTimerChoice choice,
                               int (*setup)(sunrealtype, N_Vector, N_Vector, void*),
                               int (*times)(N_Vector, N_Vector, sunrealtype, N_Vector, N_Vector,
                                            void*, N_Vector)) {
  return take(choice, FOR_ODE, TIMES, (sunTimerCallback)setup, (sunTimerCallback)times);
}

int SUNTimerChoice_SetPreconditioner(SUNTimerChoice choice,
                                     int (*setup)(sunrealtype, N_Vector, N_Vector, sunbooleantype,
                                                  sunbooleantype*, sunrealtype, void*),
                                     int (*solve)(sunrealtype, N_Vector, N_Vector, N_Vector,
                                                  N_Vector, sunrealtype, sunrealtype, int, void*)) {
  return take(choice, FOR_ODE, PRECONDITIONER, (sunTimerCallback)setup, (sunTimerCallback)solve);
}

int SUNTimerChoice_SetJacobianIDA(SUNTimerChoice choice, SUNMatrix_ID kind,
                                  int (*jacobian)(sunrealtype, sunrealtype, N_Vector, N_Vector,
                                                  N_Vector, SUNMatrix, void*, N_Vector, N_Vector,
                                                  N_Vector)) {
  return takeJacobian(choice, FOR_DAE, kind, (sunTimerCallback)jacobian);
}

int SUNTimerChoice_SetJacTimesIDA(SUNTimerChoice choice,
                                  int (*setup)(sunrealtype, N_Vector, N_Vector, N_Vector,
                                               sunrealtype, void*),
                                  int (*times)(sunrealtype, N_Vector, N_Vector, N_Vector, N_Vector,
                                               N_Vector, sunrealtype, void*, N_Vector, N_Vector)) {
  return take(choice, FOR_DAE, TIMES, (sunTimerCallback)setup, (sunTimerCallback)times);
}

int SUNTimerChoice_SetPreconditionerIDA(SUNTimerChoice choice,
                                        int (*setup)(sunrealtype, N_Vector, N_Vector, N_Vector,
                                                     sunrealtype, void*),
                                        int (*solve)(sunrealtype, N_Vector, N_Vector, N_Vector,
                                                     N_Vector, N_Vector, sunrealtype, sunrealtype,
                                                     void*)) {
  return take(choice, FOR_DAE, PRECONDITIONER, (sunTimerCallback)setup, (sunTimerCallback)solve);
}

int SUNTimerChoice_SetLocalResidualIDA(SUNTimerChoice choice,
                                       int (*residual)(sunindextype, sunrealtype, N_Vector,
                                                       N_Vector, N_Vector, void*)) {
  return take(choice, FOR_DAE, LOCAL_RESIDUAL, NULL, (sunTimerCallback)residual);
}

int SUNTimerChoice_SetFunctionB(SUNTimerChoice choice,
                                int (*function)(sunrealtype, N_Vector, N_Vector, N_Vector, void*)) {
  return take(choice, FOR_BACKWARD_ODE, FUNCTION, NULL, (sunTimerCallback)function);
}

int SUNTimerChoice_SetJacobianB(SUNTimerChoice choice, SUNMatrix_ID kind,
                                int (*jacobian)(sunrealtype, N_Vector, N_Vector, N_Vector,
                                                SUNMatrix, void*, N_Vector, N_Vector, N_Vector)) {
  return takeJacobian(choice, FOR_BACKWARD_ODE, kind, (sunTimerCallback)jacobian);
}

int SUNTimerChoice_SetPreconditionerB(SUNTimerChoice choice,
                                      int (*setup)(sunrealtype, N_Vector, N_Vector, N_Vector,
                                                   sunbooleantype, sunbooleantype*, sunrealtype,
                                                   void*),
                                      int (*solve)(sunrealtype, N_Vector, N_Vector, N_Vector,
                                                   N_Vector, N_Vector, sunrealtype, sunrealtype,
                                                   int, void*)) {
  return take(choice, FOR_BACKWARD_ODE, PRECONDITIONER, (sunTimerCallback)setup,
              (sunTimerCallback)solve);
}

int SUNTimerChoice_SetFunctionIDAB(SUNTimerChoice choice,
                                   int (*residual)(sunrealtype, N_Vector, N_Vector, N_Vector,
                                                   N_Vector, N_Vector, void*)) {
  return take(choice, FOR_BACKWARD_DAE, FUNCTION, NULL, (sunTimerCallback)residual);
}

int SUNTimerChoice_SetJacobianIDAB(SUNTimerChoice choice, SUNMatrix_ID kind,
                                   int (*jacobian)(sunrealtype, sunrealtype, N_Vector, N_Vector,
                                                   N_Vector, N_Vector, N_Vector, SUNMatrix, void*,
                                                   N_Vector, N_Vector, N_Vector)) {
  return takeJacobian(choice, FOR_BACKWARD_DAE, kind, (sunTimerCallback)jacobian);
}

int SUNTimerChoice_SetPreconditionerIDAB(SUNTimerChoice choice,
                                         int (*setup)(sunrealtype, N_Vector, N_Vector, N_Vector,
                                                      N_Vector, N_Vector, sunrealtype, void*),
                                         int (*solve)(sunrealtype, N_Vector, N_Vector, N_Vector,
                                                      N_Vector, N_Vector, N_Vector, N_Vector,
                                                      sunrealtype, sunrealtype, void*)) {
  return take(choice, FOR_BACKWARD_DAE, PRECONDITIONER, (sunTimerCallback)setup,
              (sunTimerCallback)solve);
}

int SUNTimerChoice_SetFunctionKIN(SUNTimerChoice choice,
                                  int (*function)(N_Vector, N_Vector, void*)) {
  return take(choice, FOR_SYSTEM, FUNCTION, NULL, (sunTimerCallback)function);
}

int SUNTimerChoice_SetJacobianKIN(SUNTimerChoice choice, SUNMatrix_ID kind,
                                  int (*jacobian)(N_Vector, N_Vector, SUNMatrix, void*, N_Vector,
                                                  N_Vector)) {
  return takeJacobian(choice, FOR_SYSTEM, kind, (sunTimerCallback)jacobian);
}

int SUNTimerChoice_SetJacTimesKIN(SUNTimerChoice choice, int (*times)(N_Vector, N_Vector, N_Vector,
                                                                      sunbooleantype*, void*)) {
  return take(choice, FOR_SYSTEM, TIMES, NULL, (sunTimerCallback)times);
}

int SUNTimerChoice_SetPreconditionerKIN(SUNTimerChoice choice,
                                        int (*setup)(N_Vector, N_Vector, N_Vector, N_Vector, void*),
                                        int (*solve)(N_Vector, N_Vector, N_Vector, N_Vector,
                                                     N_Vector, void*)) {
  return take(choice, FOR_SYSTEM, PRECONDITIONER, (sunTimerCallback)setup, (sunTimerCallback)solve);
}
