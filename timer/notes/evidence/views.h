/* What a probe shows a watch, and the part of a watch that probes read. */
#ifndef SUNTIMER_WATCH_VIEWS_H
#define SUNTIMER_WATCH_VIEWS_H

/* This process's part of a vector. All zero where it is out of reach. */
typedef struct {
  const void* data;
  long long length;
  int element_size; /* of float, double or long double */
} sunTimerValues;

typedef struct {
  const void* solver; /* tells solver objects apart; never read */
  double t, h;        /* it leads from t - h to t */
  int order;          /* 0 if unknown */
  int converged;      /* false if its nonlinear solve failed */
  int residual;       /* the function is a residual F(t, y, y'), not a slope */
  double max_step;    /* 0 for none */
  int has_stop_time;
  double stop_time;
  sunTimerValues correction;   /* to the prediction; of a Runge-Kutta step, its error estimate */
  sunTimerValues weights;      /* of the error test */
  sunTimerValues differential; /* 1 or 0 for each component, where the program has told */
  int algebraic_untested;      /* the error test leaves out those with 0 */
  double output_time;          /* that the program has asked for; 0 if unknown */
} sunTimerAttemptView;

/* What decides which cures are open to a program. Each has a sign, in this order. */
enum {
  SUNTIMER_TRAIT_SERIAL_VECTOR = 1,
  SUNTIMER_TRAIT_PRELOADABLE = 2, /* a preloaded library can reach its solvers */
  SUNTIMER_TRAIT_KLU = 4,         /* its solvers' build has this library */
  SUNTIMER_TRAIT_LAPACK = 8
};

typedef struct {
  const void* solver;
  double t;      /* NaN where the problem has no time */
  int secondary; /* a further part of the function, such as the explicit one beside an implicit */
  unsigned traits;
  sunTimerValues state, result;
} sunTimerCallView;

/* A solver as one of its entry points returns. */
typedef struct {
  const void* solver;
  int failed;
  double t, h;      /* where it stands, and its next or last try; NaN where it has no time */
  double min_step;  /* 0 for none */
  long steps;       /* since it was started or restarted */
  double round_off; /* of its times, relative */
  sunTimerValues residual, residual_scale; /* only where an iteration has given up */
} sunTimerReturnView;

/* The calls in a row that asked one solver for one time. Probes keep it with the solver, and it
 * starts out zeroed. */
typedef struct {
  double target;
  long calls, next_look;
  int counts_as_stopped;
} sunTimerApproach;

enum { SUNTIMER_CALLS_BETWEEN_LOOKS = 500 };

typedef struct sunTimerWatch {
  long long attempts_to_skip;  /* before the next one that is wanted */
  long long skip_at_rejection; /* that number at the last rejection */
  int skips_calls;
  struct sunTimerWatchState* state; /* allocated at the first look; other threads read it */
} sunTimerWatch;

#endif
