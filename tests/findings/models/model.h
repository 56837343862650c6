/* A small model on plain arrays, and the one driver that solves it with any package. */
#ifndef SUNTIMER_FINDINGS_MODEL_H
#define SUNTIMER_FINDINGS_MODEL_H

enum { MAX_UNKNOWNS = 40 };

typedef enum { BY_BDF, BY_ADAMS, BY_IDA, BY_DIRK, BY_ERK, BY_KINSOL } Method;

typedef struct {
  Method method;
  int unknowns;
  int algebraic; /* under IDA, so many of the last equations are 0 = f[i], not y[i]' = f[i] */
  void (*function)(double t, const double* y, double* f);
  /* Optional. Fills the entries that are not 0 of df/dy, by row and column. */
  void (*jacobian)(const double* y, double entries[][MAX_UNKNOWNS]);
  double start[MAX_UNKNOWNS];
  double end, rtol, atol;

  /* Settings; 0 leaves the default. */
  double max_step, stop_every, fixed_step, max_newton_step;
  double refuses_after;  /* the function returns 1 at later times */
  void (*at_stop)(void); /* under CVODE: changes the model, after which the solver restarts */
  long max_steps;        /* here 0 is no limit */
  int max_order, marks_algebraic, suppresses_algebraic, makes_consistent, line_search;

  /* Under IDA: sensitivities to these, by differences unless there is a function for them. */
  double* parameters;
  int parameter_count;
  void (*sensitivity)(double t, const double* y, int count, double* const* s, double* const* ds);
} Model;

/* Prints the flag, the steps and the function's calls. */
void solve(const Model* model);

#endif
