/* SUNTimer_WriteAll without SUNDIALS_USE_INSTRUMENTATION: there is nothing to gather. */
#include "status.h"

#include <sundials/sundials_timer_group.h>

/* clang-format off */
int SUNTimer_WriteGroup(sunTimerMove move, void* transport, int rank, int size, int ndims,
                        const int* grid, const char* target) {
  (void)move; (void)transport; (void)rank; (void)size; (void)ndims; (void)grid; (void)target;
  return SUNTIMER_ERR_OFF;
}
/* clang-format on */
