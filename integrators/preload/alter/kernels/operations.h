/* The kernels as operations of SUNDIALS' serial vectors and dense solvers. */
#ifndef SUNTIMER_PRELOAD_KERNEL_OPERATIONS_H
#define SUNTIMER_PRELOAD_KERNEL_OPERATIONS_H

#include "sundials/call/operations.h"

/* For a SUNDIALS with indices of this size. */
const sunTimerOperations* kernelOperations(int index_bytes);

#endif
