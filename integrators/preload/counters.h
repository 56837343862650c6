/* A solver's counters, under the names that the patched probes give them. */
#ifndef SUNTIMER_PRELOAD_COUNTERS_H
#define SUNTIMER_PRELOAD_COUNTERS_H

#include "record.h"

typedef int (*GetCount)(void* mem, long* value);

enum { MAX_GETTERS = 48 };

/* The getters that one library has for one kind of solver. Several may add to one counter. */
typedef struct {
  const char* names[SUNTIMER_MAX_COUNTERS];
  int name_count;
  struct Getter {
    Function function;
    const struct CounterRow* row;
    unsigned parts; /* these two are the row's, kept at hand */
    int is_plain;
    int counter;
  } getters[MAX_GETTERS];
  int getter_count;
  const struct Getter* of_rejections[MAX_GETTERS];
  int rejection_count;
} Counters;

void countersFind(struct Interface* interface);

void countersRead(const Record* record, long* values);
unsigned long countersTotal(const Record* record);
Rejections rejectionsRead(const Record* record);

#endif
