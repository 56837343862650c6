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
  /* Optional. Makes the solver's calls in place of one call to the end, and returns the flag. */
  int (*drive)(void);
  double start[MAX_UNKNOWNS];
  double end, rtol, atol;

  /* Settings; 0 leaves the default. */
  double min_step, max_step, stop_every, fixed_step, max_newton_step, newton_coefficient;
  double refuses_after;  /* the function returns 1 at later times */
  void (*at_stop)(void); /* changes the model, after which the solver restarts */
  long max_steps;        /* here 0 is no limit */
  int max_error_test_failures;
  int max_order, marks_algebraic, suppresses_algebraic, makes_consistent, line_search;
  double residual_sizes[MAX_UNKNOWNS]; /* by which KINSOL divides the residuals */

  /* GMRES takes the place of the dense solver if it has a dimension. Its preconditioner, on the
   * left, is built from a diagonal that stands for that of df/dy. */
  int krylov_dimension;
  double (*diagonal)(const double* y, int i);

  /* Under IDA: sensitivities to these, by differences unless there is a function for them. With a
   * tolerance, they take part in the error test. */
  double* parameters;
  int parameter_count;
  double sensitivity_tolerance;
  void (*sensitivity)(double t, const double* y, int count, double* const* s, double* const* ds);
} Model;

/* Prints the flag, the steps and the function's calls. If MODEL_UNITS holds a seed, the solver sees
 * time and each component, with its tolerance, in a random unit of its own. */
void solve(const Model* model);

/* For `drive`. Each call of the solver returns its flag. */
int advanceTo(double t);
int stepTowards(double t);
int makeConsistent(double next_output);
void restart(void);
double now(void);
double valueOf(int i);
void setValue(int i, double value);
void setAbsoluteTolerance(int i, double tolerance);

typedef struct {
  const char* name; /* NULL ends a list */
  Model (*make)(void);
} NamedModel;

/* A program's `main`: solves the model that the first argument names, or else lists the names. */
int solveNamed(const NamedModel* models, int argc, char** argv);

#endif
