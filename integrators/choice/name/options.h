/* The one table of a name's options. It gives each its member of a sunTimerSpec, its help and its
 * errors. Its rows for SUNDIALS' own settings come from sundials/settings.h. */
#ifndef SUNTIMER_CHOICE_OPTIONS_H
#define SUNTIMER_CHOICE_OPTIONS_H

#include <stddef.h>

#include "names.h"
#include "sundials/settings.h"

enum { CHOICE_MAX_TEXT = 256, CHOICE_UNSET = -1 }; /* the first is in bytes */

/* The values of words, which are their places in a row's list. */
enum { CHOICE_JACOBIAN_USER, CHOICE_JACOBIAN_DQ };
enum { CHOICE_AMD = 0, CHOICE_COLAMD = 1, CHOICE_NATURAL = 2 }; /* with KLU's values */
enum { CHOICE_LIBRARY_SUNDIALS, CHOICE_LIBRARY_LAPACK };
enum { CHOICE_KERNELS_SIMD };
enum { CHOICE_BDF, CHOICE_ADAMS, CHOICE_IMPLICIT, CHOICE_EXPLICIT };
enum { CHOICE_NEWTON, CHOICE_FIXED_POINT };

/* X(key, member's type, values, the bit of the names that take it, help), in the order of the
 * standard spelling. An empty word is a value that cannot be named. */
/* clang-format off */
#define CHOICE_OPTIONS(X) \
  X(maxl, int, WHOLE(1, 1000), MAXL, "the dimension of the Krylov space") \
  X(side, int, WORDS("", "left", "right", "both"), SIDE, "where the preconditioner is applied") \
  X(bandwidth, int, WHOLE(0, 1e9), BANDWIDTH, "both half-bandwidths") \
  X(mu, int, WHOLE(0, 1e9), BANDWIDTH, "the upper half-bandwidth") \
  X(ml, int, WHOLE(0, 1e9), BANDWIDTH, "the lower half-bandwidth") \
  X(jacobian, int, WORDS("user", "dq"), ANY, "the program's Jacobian or J*v, or differences") \
  X(ordering, int, WORDS("amd", "colamd", "natural"), ORDERING, "the order that reduces fill") \
  X(drop, double, DECIMAL(0, 1), THRESHOLDS, "the smallest entry that is kept, over the diagonal") \
  X(fill, double, DECIMAL(1, 1000), THRESHOLDS, "the most entries, over the Jacobian's") \
  X(library, int, WORDS("sundials", "lapack"), LIBRARY, "whose factorization is used") \
  X(iteration, int, WORDS("newton", "fixedpoint"), ANY, "the nonlinear solver") \
  X(table, int, TABLE(), ANY, "ARKODE's Butcher table") \
  X(tolerance, double, DECIMAL(1e-10, 1e10), ANY, "a factor on the program's tolerances") \
  X(sensitivity_tolerance, double, DECIMAL(1e-10, 1e10), ANY, "a factor on those of its sensitivities") \
  X(kernels, int, WORDS("simd"), ANY, "vector operations and dense LU with this processor's instructions")
/* clang-format on */

/* A choice as it was written. Each number may be CHOICE_UNSET, and the path empty. */
typedef struct {
  const sunTimerMethod* method;
  const sunTimerPreconditioner* preconditioner;
  int treatment; /* the option `method`, which is about the integrator */
#define CHOICE_MEMBER(key, type, ...) type key;
  CHOICE_OPTIONS(CHOICE_MEMBER) /* once it is read, `bandwidth` is in `mu` and `ml` alone */
#undef CHOICE_MEMBER
  double settings[SUNTIMER_SETTING_COUNT];
  char pattern[CHOICE_MAX_TEXT + 1];
} sunTimerSpec;

typedef struct {
  const char* key;
  enum { CHOICE_WHOLE, CHOICE_DECIMAL, CHOICE_WORD, CHOICE_TABLE, CHOICE_PATH } type;
  double low, high;         /* of a number */
  const char* const* words; /* by value, up to a NULL */
  int needs;                /* the bit of the names that take it; 0 for all */
  const char* help;
  size_t member; /* its offset in a sunTimerSpec */
  int is_double; /* the member's type; else it is int, or a path */
} sunTimerOption;

/* It ends with a row that has no key. */
extern const sunTimerOption sunTimerOptions[];

/* For an option other than a path. */
double sunTimerOptionValue(const sunTimerOption* option, const sunTimerSpec* spec);
void sunTimerOptionSet(const sunTimerOption* option, sunTimerSpec* spec, double value);

/* These add to a text: the values that an option takes, and the names that take it. */
void sunTimerOptionSayValues(const sunTimerOption* option, char* text, size_t size);
void sunTimerOptionSayNames(const sunTimerOption* option, char* text, size_t size);

#endif
