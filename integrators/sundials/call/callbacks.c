#include "callbacks.h"

typedef sunTimerRealType Real;

/* Those of CVODE(S) and ARKODE, of IDA(S), and of KINSOL. */
typedef int (*OdeFunction)(Real t, void* y, void* f, void* data);
typedef int (*DaeFunction)(Real t, void* y, void* yp, void* f, void* data);
typedef int (*SystemFunction)(void* u, void* f, void* data);

typedef int (*OdeJacobian)(Real t, void* y, void* f, void* matrix, void* data, void*, void*, void*);
typedef int (*DaeJacobian)(Real t, Real cj, void* y, void* yp, void* f, void* matrix, void* data,
                           void*, void*, void*);
typedef int (*SystemJacobian)(void* u, void* f, void* matrix, void* data, void*, void*);

typedef int (*OdeProduct)(void* v, void* result, Real t, void* y, void* f, void* data, void*);
typedef int (*DaeProduct)(Real t, void* y, void* yp, void* f, void* v, void* result, Real cj,
                          void* data, void*, void*);
typedef int (*SystemProduct)(void* v, void* result, void* u, int* is_new_u, void* data);

/* Those of a backward problem begin with the forward state. */
typedef int (*BackwardOdeFunction)(Real t, void* forward_y, void* y, void* f, void* data);
typedef int (*BackwardDaeFunction)(Real t, void* forward_y, void* forward_yp, void* y, void* yp,
                                   void* f, void* data);
typedef int (*BackwardOdeJacobian)(Real t, void* forward_y, void* y, void* f, void* matrix,
                                   void* data, void*, void*, void*);
typedef int (*BackwardDaeJacobian)(Real t, Real cj, void* forward_y, void* forward_yp, void* y,
                                   void* yp, void* f, void* matrix, void* data, void*, void*,
                                   void*);

static int callBackwardFunction(sunTimerCallback function, const sunTimerPoint* point) {
  if (!point->forward_yp) {
    return ((BackwardOdeFunction)function)(point->t, point->forward_y, point->y, point->f,
                                           point->user_data);
  }
  return ((BackwardDaeFunction)function)(point->t, point->forward_y, point->forward_yp, point->y,
                                         point->yp, point->f, point->user_data);
}

static int callBackwardJacobian(sunTimerCallback jacobian, const sunTimerPoint* point, void* matrix,
                                void* const* work) {
  if (!point->forward_yp) {
    return ((BackwardOdeJacobian)jacobian)(point->t, point->forward_y, point->y, point->f, matrix,
                                           point->user_data, work[0], work[1], work[2]);
  }
  return ((BackwardDaeJacobian)jacobian)(point->t, point->cj, point->forward_y, point->forward_yp,
                                         point->y, point->yp, point->f, matrix, point->user_data,
                                         work[0], work[1], work[2]);
}

int sunTimerCallFunction(sunTimerFamily family, sunTimerCallback function,
                         const sunTimerPoint* point) {
  if (point->forward_y) return callBackwardFunction(function, point);
  void* data = point->user_data;
  switch (family) {
  case SUNTIMER_IDA: return ((DaeFunction)function)(point->t, point->y, point->yp, point->f, data);
  case SUNTIMER_KINSOL: return ((SystemFunction)function)(point->y, point->f, data);
  default: return ((OdeFunction)function)(point->t, point->y, point->f, data);
  }
}

int sunTimerCallJacobian(sunTimerFamily family, sunTimerCallback jacobian,
                         const sunTimerPoint* point, void* matrix, void* const* work) {
  if (point->forward_y) return callBackwardJacobian(jacobian, point, matrix, work);
  void* data = point->user_data;
  switch (family) {
  case SUNTIMER_IDA:
    return ((DaeJacobian)jacobian)(point->t, point->cj, point->y, point->yp, point->f, matrix, data,
                                   work[0], work[1], work[2]);
  case SUNTIMER_KINSOL:
    return ((SystemJacobian)jacobian)(point->y, point->f, matrix, data, work[0], work[1]);
  default:
    return ((OdeJacobian)jacobian)(point->t, point->y, point->f, matrix, data, work[0], work[1],
                                   work[2]);
  }
}

int sunTimerCallProduct(sunTimerFamily family, sunTimerCallback product, const sunTimerPoint* point,
                        void* v, void* result, void* const* work, int* is_new_point) {
  void* data = point->user_data;
  switch (family) {
  case SUNTIMER_IDA:
    return ((DaeProduct)product)(point->t, point->y, point->yp, point->f, v, result, point->cj,
                                 data, work[0], work[1]);
  case SUNTIMER_KINSOL: return ((SystemProduct)product)(v, result, point->y, is_new_point, data);
  default: return ((OdeProduct)product)(v, result, point->t, point->y, point->f, data, work[0]);
  }
}

int sunTimerCallBeforeFunction(sunTimerCallback hook, const sunTimerPoint* point) {
  if (!hook) return 0;
  return ((int (*)(sunTimerRealType, void*, void*))hook)(point->t, point->y, point->user_data);
}
