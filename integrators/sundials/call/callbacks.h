/* Calls a program's callbacks with the types that their family gives them. */
#ifndef SUNTIMER_SUNDIALS_CALLBACKS_H
#define SUNTIMER_SUNDIALS_CALLBACKS_H

#include "sundials/packages.h"
#include "types.h"

/* What a solver gives a callback. Only IDA has `cj` and `yp`, and KINSOL has no time. */
typedef struct {
  sunTimerRealType t, cj;
  void *y, *yp;
  void* f; /* the function's value there */
  void* user_data;
  /* The forward state, for callbacks with the types of a backward problem; otherwise NULL. */
  void *forward_y, *forward_yp;
} sunTimerPoint;

/* Each returns the callback's flag. This one puts its result in the point's `f`. */
int sunTimerCallFunction(sunTimerFamily family, sunTimerCallback function,
                         const sunTimerPoint* point);

/* For the hook of ARKodeSetPreRhsFn, which may be NULL. */
int sunTimerCallBeforeFunction(sunTimerCallback hook, const sunTimerPoint* point);

/* `work` holds as many vectors as the family's type takes, which is at most three. */
int sunTimerCallJacobian(sunTimerFamily family, sunTimerCallback jacobian,
                         const sunTimerPoint* point, void* matrix, void* const* work);

/* For J*v. Only KINSOL's takes `is_new_point`, and may change it. */
int sunTimerCallProduct(sunTimerFamily family, sunTimerCallback product, const sunTimerPoint* point,
                        void* v, void* result, void* const* work, int* is_new_point);

#endif
