/* Lets a chosen allocation fail. Include it in one source of a program, and link that with
 * --wrap=malloc,--wrap=calloc,--wrap=realloc. Not for threads. */
#ifndef SUNTIMER_FAILING_H
#define SUNTIMER_FAILING_H

#include <errno.h>
#include <stddef.h>

static int failing_countdown, failing_happened, failing_for_good;

/* The nth allocation from now fails, and no other. With 0 none does. */
static inline void failAllocation(int nth) {
  failing_countdown = nth;
  failing_happened = failing_for_good = 0;
}

/* The nth fails, and so do all after it. */
static inline void failAllocationsFrom(int nth) {
  failAllocation(nth);
  failing_for_good = 1;
}

/* Whether it came to that. From here on none fails. */
static inline int allocationFailed(void) {
  failing_countdown = 0;
  return failing_happened;
}

static int failsNow(void) {
  if (!failing_countdown || --failing_countdown) return 0;
  failing_countdown = failing_for_good;
  failing_happened = 1;
  errno = ENOMEM;
  return 1;
}

void* __real_malloc(size_t size);
void* __real_calloc(size_t count, size_t size);
void* __real_realloc(void* old, size_t size);
void* __wrap_malloc(size_t size) { return failsNow() ? NULL : __real_malloc(size); }
void* __wrap_calloc(size_t n, size_t size) { return failsNow() ? NULL : __real_calloc(n, size); }
void* __wrap_realloc(void* old, size_t size) {
  return failsNow() ? NULL : __real_realloc(old, size);
}

#endif
