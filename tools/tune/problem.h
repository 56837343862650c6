/* What runs show of the program, and of the set-up that they had. */
#ifndef SUNTIMER_TUNE_PROBLEM_H
#define SUNTIMER_TUNE_PROBLEM_H

#include <stdint.h>

#include "findings/names.h"
#include "write/findings.h"

enum { PROBLEM_WORD_SIZE = 32, PROBLEM_CHOICES_SIZE = 1024 };

/* Of one run, and in it of the solver that took the most time. */
typedef struct {
  char method[PROBLEM_WORD_SIZE]; /* these three as in the run file */
  char linear_solver[PROBLEM_WORD_SIZE], preconditioner[PROBLEM_WORD_SIZE];
  int is_krylov, is_kinsol;
  double krylov_dimension; /* 0 where it is not known */
  double steps;
  uint64_t counters_hash; /* of all solvers; the same for two runs that did the same */
  /* For each step: rejections by the error test; and failures of the two iterations. */
  double error_failures, nonlinear_failures, linear_failures;
  double calls, iterations, setups; /* of entry points, the nonlinear solver and the linear one */
  double stiff_share;               /* of its attempts, in which a fast mode bounded the step */
  double kernel_share; /* of its time, that all solvers spend in SUNDIALS' own vector operations and
                          dense LU */
  int ran_out_of_steps; /* this and the findings are of the whole run */
  sunTimerFindings findings;
} Behaviour;

typedef struct {
  char package[PROBLEM_WORD_SIZE];    /* empty where the run has no solver that is known */
  char choices[PROBLEM_CHOICES_SIZE]; /* the possible names, between spaces; empty if not known */
  sunTimerNames names;
  Behaviour own;
  int has_jacobian; /* the program's own function for it, or with a Krylov solver for J*v */
  int has_mass, has_mass_function; /* without the function, it gives the mass by products */
  int has_sensitivities, has_algebraic_components;
  int has_checkpoints; /* for an adjoint run */
  int has_other_kinds; /* of solver that have a linear solver, and so get a name too */
  int is_adaptive;     /* its tolerances decide the size of its steps */
  double rtol;         /* the largest; 0 where it is not known */
  double unknowns;
  double nonzeros, band_width; /* of its Jacobian; 0 until a pattern was detected */
  int is_in_python, is_interpreted, is_in_cantera;
} Problem;

/* From the run with the program's own solver. */
Problem describeProblem(const sunTimerProfile* profile);

/* Adds what the names of two files tell: the process's program, and that which has its function. */
void describeHost(Problem* problem, const char* program, const char* function_file);

/* Describes any run, and adds its pattern to the problem. */
Behaviour describeRun(Problem* problem, const sunTimerProfile* profile);

/* The run's finding of this kind, or NULL. */
const sunTimerFinding* findingOf(const Behaviour* run, const char* kind);

/* Whether one of the run's findings names a cure. */
int hasCure(const Behaviour* run);

#endif
