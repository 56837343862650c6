/* What the recorder's tests share: the fake clock, a look at the profile, and a toy solver that
 * carries the probes where a package has them. */
#ifndef SUNTIMER_FIXTURE_H
#define SUNTIMER_FIXTURE_H

#include <sundials/sundials_timer.h>

#include "check.h"
#include "probe.h"
#include "snapshot/snapshot.h"

#ifdef SUNTIMER_TEST_CLOCK
#define TICK SUNTIMER_TEST_TICK
static inline int pass(long long ticks) {
  sunTimerTestClock += (sunTimerTicks)ticks;
  return 0;
}
#else
static inline int pass(long long ticks) { return (void)ticks, 0; }
#endif

/* A new snapshot, checked to be a valid tree. It lasts until the thread's next one, or forget(). */
const sunTimerProfile* look(void);
void forget(void);

/* The first location's node at a path such as "Solve/FEVAL", or one with -1 calls. */
sunTimerNode nodeAt(const sunTimerProfile* profile, const char* path);

/* In a new snapshot: a counter of the first solver, and a warning's count. */
static inline double counter(const char* name) {
  return sunTimerFactValue(&look()->solvers[0].counters, name);
}
static inline double warned(const char* key) { return sunTimerFactValue(&look()->warnings, key); }

/* Runs each test after a reset, and returns what main should. It is inline because each file that
 * includes check.h has its own count of failures. */
static inline int runTests(void (*const* tests)(void), size_t count) {
  for (size_t i = 0; i < count; i++) {
    SUNTimer_Reset();
    tests[i]();
  }
  forget();
  return checkResult();
}

/* A seeded number below `bound`. */
unsigned draw(unsigned long long* seed, unsigned bound);

/* Each attempt at a step takes 1 tick of its own, 10 in FEVAL and 5 in LS_SOLVE. */
enum { ATTEMPT_TICKS = 16 };

typedef struct Toy Toy;
struct Toy {
  double t, h;
  double growth;         /* of h after each step; 0 for none */
  const char* method;    /* NULL for "toy" */
  int (*callback)(Toy*); /* inside FEVAL. Above 0 rejects and blames that component; below, fails */
  long steps, evaluations;
  int zero_on_entry;
  SUNTIMER_MEMBER
};

extern const sunTimerPackage toy_package;

/* The entry point "Solve". Returns 0, or the callback's failure, of which -1 can be resumed. */
int toySolve(Toy* toy, int steps);

/* The entry point "Wrap", which only calls the other. */
int toyWrap(Toy* toy, int steps);

#endif
