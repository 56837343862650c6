/* What SUNTimer_WriteAll needs of the library. Programs include sundials_timer_mpi.h instead.
 *
 * SPDX-License-Identifier: BSD-3-Clause */
#ifndef SUNDIALS_TIMER_GROUP_H
#define SUNDIALS_TIMER_GROUP_H

#include <sundials/sundials_timer.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Sends `count` bytes to rank `peer`, or receives that many from it. Returns 0 on success. */
typedef int (*sunTimerMove)(void* transport, void* bytes, int count, int peer, int sending);

/* SUNTimer_WriteAll over any transport. `grid` holds `ndims` sizes, then as many periodicities and
 * coordinates; NULL with dimensions tells that the caller ran out of memory. */
SUNTIMER_EXPORT int SUNTimer_WriteGroup(sunTimerMove move, void* transport, int rank, int size,
                                        int ndims, const int* grid, const char* target);

#ifdef __cplusplus
}
#endif

#endif
