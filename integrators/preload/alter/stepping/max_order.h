/* IDAS sizes the history of its quadratures and sensitivities by the present limit on the order,
 * but frees it and copies it into checkpoints by other bounds. So a name's `maxord` is lifted for
 * the calls that make or free such a history. */
#ifndef SUNTIMER_PRELOAD_MAX_ORDER_H
#define SUNTIMER_PRELOAD_MAX_ORDER_H

#include "preload/solver/solver.h"

/* Both do nothing unless a name has set IDA's limit. */
void liftMaxOrder(Solver* solver);
void restoreMaxOrder(Solver* solver);

#endif
