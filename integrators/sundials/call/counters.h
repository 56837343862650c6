/* A solver's counters, through its getters and under the names that run files give them. */
#ifndef SUNTIMER_SUNDIALS_COUNTERS_H
#define SUNTIMER_SUNDIALS_COUNTERS_H

#include "functions.h"
#include "parts.h"

/* Why the attempts that a counter counts were rejected. */
typedef enum {
  REJECTED_NEVER, /* it counts something else */
  REJECTED_BY_ERROR_TEST,
  REJECTED_BY_CONVERGENCE,
  REJECTED_BY_CONSTRAINTS,
  REJECTED_BY_OTHER,
  REJECTED_COUNT
} sunTimerRejected;

typedef struct {
  long by_cause[REJECTED_COUNT];
  long by_state_error; /* by the error test, with no part of quadratures or sensitivities in it */
} sunTimerRejections;

enum { SUNTIMER_MAX_GETTERS = 48 };

/* The getters that one library has for one kind of solver. Several may add to one counter. */
typedef struct {
  const char* names[SUNTIMER_MAX_GETTERS];
  int name_count;
  struct sunTimerGetter {
    sunTimerCallback function;
    const struct sunTimerCounterRow* row;
    unsigned parts; /* these two are the row's, kept at hand */
    int is_plain;
    int counter;
  } getters[SUNTIMER_MAX_GETTERS];
  int getter_count;
  const struct sunTimerGetter* of_rejections[SUNTIMER_MAX_GETTERS];
  int rejection_count;
} sunTimerCounters;

/* The solver to ask. */
typedef struct {
  void* mem;
  unsigned parts;  /* those whose counters can be read */
  long root_calls; /* ARKODE's own count of these holds garbage at first, so this one stands in */
} sunTimerCounted;

/* Fills a zeroed table, with at most `most` counters. */
void sunTimerCountersFind(sunTimerCounters* counters, const sunTimerFunctions* functions, int most,
                          sunTimerFinder find, const void* library);

/* Gives one value for each name, and returns their total. */
unsigned long sunTimerCountersRead(const sunTimerCounters* counters, const sunTimerCounted* solver,
                                   long* values);
unsigned long sunTimerCountersTotal(const sunTimerCounters* counters,
                                    const sunTimerCounted* solver);
void sunTimerRejectionsRead(const sunTimerCounters* counters, const sunTimerCounted* solver,
                            sunTimerRejections* rejections);

#endif
