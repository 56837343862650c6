/* The statement trace's switch, for a program that does not use <sundials/sundials_timer.h>.
 *
 * SPDX-License-Identifier: BSD-3-Clause */
#ifndef SUNTIMER_TRACE_H
#define SUNTIMER_TRACE_H

#ifdef __cplusplus
extern "C" {
#endif

/* Pauses and resumes tracing, in all threads. Tracing is on when a program starts. */
void SUNTimer_EnableTrace(int on);

#ifdef __cplusplus
}
#endif

#endif
