#include "tally.h"

static long counts[TALLY_COUNT]; /* shared */

void tallyAdd(Tally tally) { __atomic_add_fetch(&counts[tally], 1, __ATOMIC_RELAXED); }

long tallyOf(Tally tally) { return __atomic_load_n(&counts[tally], __ATOMIC_RELAXED); }
