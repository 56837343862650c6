/* Holds a Jacobian against differences of its function at one point. Plain arrays only. */
#ifndef SUNTIMER_JACOBIAN_CHECK_DIFFERENCES_H
#define SUNTIMER_JACOBIAN_CHECK_DIFFERENCES_H

#include <stddef.h>

enum { MAX_MISMATCHES = 5 };

typedef struct {
  size_t size;
  double t; /* only passed on */
  const double* y;
  const double* constraints; /* SUNDIALS' signs, or NULL */
  const double* tolerances;  /* the error that is accepted in each component; all positive */
  /* Newton's method works with shift * I + slope * J. */
  double shift, slope;
  int newton_fails; /* often, so that even a small mismatch may be the cause */

  /* The function at y + step, and the Jacobian's product. Each returns 0 on success. */
  int (*evaluate)(void* data, const double* step, double* value);
  int (*multiply)(void* data, const double* vector, double* product);
  void* data;
} JacobianPoint;

typedef struct {
  long long row, column; /* the column is -1 where a product that is not finite hides it */
  double given, differences, t;
  int is_wrong;  /* else it can pass for an approximation */
  double weight; /* the mismatch as a part of its row in Newton's matrix */
} Mismatch;

/* The worst first. */
typedef struct {
  Mismatch items[MAX_MISMATCHES];
  int count;
} Mismatches;

/* Whether `a` comes before `b`. */
int isWorseMismatch(const Mismatch* a, const Mismatch* b);

/* Keeps the worst, and of two for one entry the worse. */
void addMismatch(Mismatches* mismatches, const Mismatch* mismatch);

/* Adds the entries that fit the differences on neither side of the point. Takes at most a few
 * thousand evaluations, whatever the size, and ends with one at the point itself. Returns 0, or -1
 * if nothing could be checked. */
int findMismatches(const JacobianPoint* point, Mismatches* mismatches);

#endif
