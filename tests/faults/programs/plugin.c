/* A library that solves, for host.c and pool.py. */
#include "model.h"

/* Returns the calls of the right-hand side. */
long simulate(int end) {
  static int calls_since_loading;
  Model m = create();
  rhs_calls = 0;
  solve(m, end + calls_since_loading++);
  destroy(m);
  return rhs_calls;
}
