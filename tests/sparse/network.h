/* Seeded random models whose pattern and Jacobian are known: each row is a sum of products. */
#ifndef TESTS_NETWORK_H
#define TESTS_NETWORK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "sparse/jacobian.h"

enum { MOST_UNKNOWNS = 4096, MOST_TERMS = 20000, NO_FACTOR = -1 };

/* Adds coefficient * y[first] * y[second] to a row, or with `of_derivative` has y'[first] there. */
typedef struct {
  int row, first, second, of_derivative;
  double coefficient;
} Term;

typedef struct {
  int unknowns, is_dae, term_count;
  Term terms[MOST_TERMS];
  double y[MOST_UNKNOWNS], yp[MOST_UNKNOWNS], f[MOST_UNKNOWNS], weights[MOST_UNKNOWNS];
  double shift;
  double noise;    /* relative, and new in each call */
  double ceiling;  /* above which a component is refused; or 0 */
  double coupling; /* of every row to the sum of all components */
  long calls, calls_until_jump, searches;
  jmp_buf jump;
} Network;

extern Network network;

double randomPart(void);
int randomBelow(int limit);

/* Starts a network with `terms_each` terms a row on average, and components from 1 to 2. */
void networkCreate(unsigned seed, int unknowns, int terms_each, int is_dae);
void networkAdd(int row, int first, int second, double coefficient);

sunTimerModel networkModel(void);
sunTimerState networkState(void); /* evaluates f */

/* Fails unless `matrix` has exactly the true entries. */
void assertTruePattern(const sunTimerSparse* matrix);

/* The largest error of an entry, as a part of the largest true one in its row. */
double networkError(const sunTimerSparse* matrix);

#endif
