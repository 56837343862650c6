/* A limit of ours on the order of CVODE(S) or IDA(S).
 *
 * Both size the history of their quadratures and sensitivities by the present limit. IDAS frees it
 * and copies it into checkpoints by other bounds, and CVODES then takes no higher limit. So ours is
 * lifted for the calls that make or free such a history. */
#ifndef SUNTIMER_PRELOAD_MAX_ORDER_H
#define SUNTIMER_PRELOAD_MAX_ORDER_H

#include "preload/solver/solver.h"

/* Leaves a limit that is lower already. The solver must not have reached a higher order.
 */
void lowerMaxOrder(Solver* solver, int order);

/* Puts the program's own limit in force. Returns ours for restoreMaxOrder, or 0 if there is none.
 */
int liftMaxOrder(Solver* solver);
void restoreMaxOrder(Solver* solver, int order);

#endif
