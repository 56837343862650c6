/* Assertions for tests that also run where cmocka is not to be had: under wine and qemu. A test
 * prints only on a mismatch, and its main returns checkResult(). */
#ifndef SUNTIMER_CHECK_H
#define SUNTIMER_CHECK_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int check_failures;

static inline int checkThat(int holds, const char* what, const char* file, int line) {
  if (!holds) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    check_failures++;
  }
  return holds;
}

static inline void checkNear(double got, double want, double margin, const char* what,
                             const char* file, int line) {
  if (!checkThat(fabs(got - want) <= margin, what, file, line)) {
    fprintf(stderr, "  got %.17g, want %.17g\n", got, want);
  }
}

static inline void checkText(const char* text, const char* part, int wanted, const char* file,
                             int line) {
  if (!checkThat((strstr(text, part) != NULL) == wanted, part, file, line)) {
    fprintf(stderr, "  is %s:\n%s\n", wanted ? "not in" : "in", text);
  }
}

static inline int checkResult(void) { return check_failures ? EXIT_FAILURE : EXIT_SUCCESS; }

#define CHECK(test) checkThat(!!(test), #test, __FILE__, __LINE__)
#define CHECK_NEAR(got, want, margin)                                                              \
  checkNear((double)(got), (double)(want), margin, #got, __FILE__, __LINE__)
#define CHECK_EQUAL(got, want) CHECK_NEAR(got, want, 0)
#define CHECK_HAS(text, part) checkText(text, part, 1, __FILE__, __LINE__)
#define CHECK_LACKS(text, part) checkText(text, part, 0, __FILE__, __LINE__)

/* Ends the test where going on makes no sense. */
#define REQUIRE(test)                                                                              \
  do {                                                                                             \
    if (!(test)) {                                                                                 \
      checkThat(0, #test, __FILE__, __LINE__);                                                     \
      exit(EXIT_FAILURE);                                                                          \
    }                                                                                              \
  } while (0)

#endif
