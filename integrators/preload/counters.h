/* A solver's counters, under the names that the patched probes give them. */
#ifndef SUNTIMER_PRELOAD_COUNTERS_H
#define SUNTIMER_PRELOAD_COUNTERS_H

#include "interface.h"

void countersFind(Interface* interface);

void countersRead(const Record* record, long* values);
unsigned long countersTotal(const Record* record);
Rejections rejectionsRead(const Record* record);

#endif
