/* Patterns as Matrix Market files. */
#ifndef SUNTIMER_SPARSE_MARKET_H
#define SUNTIMER_SPARSE_MARKET_H

#include <stdio.h>

#include "matrix.h"

/* Reads the places of a coordinate matrix of this size, and ignores any values. Returns 0, or -1
 * with the cause in `why`. `pattern` is zeroed or an earlier matrix. */
int sunTimerMarketRead(FILE* file, int unknowns, sunTimerSparse* pattern, char* why, size_t size);

void sunTimerMarketWrite(FILE* file, const sunTimerSparse* pattern);

#endif
