/* The record of a solver object: what the program has given it. It is kept under patched probes
 * too, and belongs to the thread that is calling the solver. */
#ifndef SUNTIMER_PRELOAD_SOLVER_H
#define SUNTIMER_PRELOAD_SOLVER_H

#include <string.h>

#include "preload/loader/library.h"
#include "sundials/call/conditions.h"
#include "sundials/call/parts.h"

typedef enum {
  TOLERANCES_UNSET,
  TOLERANCES_SCALAR,
  TOLERANCES_VECTOR,
  TOLERANCES_FUNCTION
} ToleranceKind;

typedef struct {
  ToleranceKind kind;
  double rtol, atol_min, atol_max; /* -1 where not known */
  double* atols;                   /* a copy of the vector, if it can be read */
  size_t atol_count;
  long changes; /* how often they were set */
} Tolerances;

/* Those of quadratures or sensitivities. */
typedef struct {
  double rtol, atol; /* the smallest, where there are many */
  long changes;      /* 0 until they are set */
} PartTolerances;

/* The program's own callbacks, as it gave them: calling one is not timed. NULL where not set. */
typedef struct {
  sunTimerCallback function; /* right-hand side, residual or system function; or implicit part */
  sunTimerCallback explicit_function; /* ARKODE's explicit part */
  sunTimerCallback jacobian, linear_system, jtimes_setup, jtimes;
  sunTimerCallback preconditioner_setup, preconditioner_solve;
  sunTimerCallback weights;
} Callbacks;

/* SUNDIALS takes difference quotients for sensitivities by changing the program's parameters. */
typedef struct {
  int corrector; /* SUNDIALS' number for it */
  int by_differences, quadratures_by_differences;
  int count;
  int separately; /* it may also change the state alone, which cannot be seen */
  const double* parameters;
  struct Parameter {
    int index;
    double value;
  } * unperturbed;         /* `count` of them, or NULL */
  double* parameter_sizes; /* a copy of pbar, or NULL */
  PartTolerances tolerances;
  double* atols; /* the smallest for each parameter; NULL where they follow from the state's */
} Sensitivities;

/* The settings that SUNDIALS forgets with a linear solver. */
typedef enum {
  KEPT_NOTHING,
  KEPT_TOLERANCE,
  KEPT_NORM_FACTOR,
  KEPT_JACOBIAN_FREQUENCY,
  KEPT_GAMMA_CHANGE,
  KEPT_INCREMENT,
  KEPT_SOLUTION_SCALING,
  KEPT_JTIMES_FUNCTION,
  KEPT_COUNT
} Kept;

/* The last call of such a setter, which takes a word or a real. */
typedef struct {
  sunTimerCallback setter; /* NULL if there was none */
  uintptr_t word;
  double real;
} KeptCall;

/* The arguments of SUNDIALS' band or BBD preconditioner. */
typedef struct {
  unsigned part; /* which of them; 0 for neither */
  long count;    /* how often one was set up */
  long long length, upper, lower, difference_upper, difference_lower;
  double increment;
  sunTimerCallback local_function, communicate;
} BuiltInPreconditioner;

/* The mass matrix as the program has set it up. It has no padding, so that two can be compared as
 * bytes. */
typedef struct {
  long long attachments; /* how often it attached a mass solver */
  void *solver, *matrix; /* alive only while the solver takes steps */
  int varies, is_krylov;
  sunTimerCallback function, times_setup, times, preconditioner;
  void* times_data;
} GivenMass;

/* The linear solver as the program has set it up, whatever has taken its place since. */
typedef struct {
  const char* name;             /* NULL while it has none */
  void *linear_solver, *matrix; /* alive only while the solver takes steps */
  int is_iterative;
  long attachments; /* how often it attached one */
  void* user_data;  /* at that time */
  Callbacks callbacks;
  BuiltInPreconditioner built_in;
  KeptCall kept[KEPT_COUNT];
  const char* unseen_call; /* a function that may have set more than we saw; or NULL */
} Given;

/* What only KINSOL has. */
typedef struct {
  int strategy;          /* SUNDIALS' number, in the last call of KINSol */
  void* function_scale;  /* its f_scale; alive only in that call */
  int skips_first_setup; /* by KINSetNoInitSetup */
  int has_named_depth;   /* a name has set m_aa */
} NonlinearSystem;

/* As SUNDIALS has got them from the program. */
typedef struct {
  int count;
  sunTimerCallback function;
  int* directions; /* a copy, or NULL */
} Roots;

/* How the steps of a forward problem are kept for an adjoint run. */
typedef struct {
  long steps; /* between checkpoints */
  int interpolation;
  int is_replaced;   /* the program has asked for the other one */
  int order_limit;   /* that the interpolation can follow; or 0 */
  int has_steps;     /* it has been asked to store some */
  int is_going_back; /* under other steps; so a call that takes steps replays them */
} Adjoint;

/* Which of ARKStep's two functions count. */
typedef enum { TERM_EXPLICIT = 1, TERM_IMPLICIT = 2 } Terms;

/* A nonlinear solver serves the state, or the corrector of sensitivities that has this number. */
enum { ROLE_STATE, NONLINEAR_ROLES = SUNDIALS_STAGGERED1 + 1 };

/* All zero for the Newton's method that SUNDIALS has made, unless that was seen. */
typedef struct {
  const void* object;
  int type;
} NonlinearSolver;

enum { MAX_HOOKS = 8, MAX_BOUND = 4 };

/* Records are reused and never freed, so a pointer that a longjmp has left behind stays valid. */
typedef struct {
  void* mem; /* SUNDIALS' own object */
  const sunTimerFunctions* functions;
  unsigned parts;
  void *linear_solver, *matrix; /* alive only while the solver takes steps */
  const void *mass_solver, *mass_matrix;

  Library* library;
  const char* package;   /* "CVODE", "CVODES", "IDA", "IDAS", "ARKODE" or "KINSOL" */
  void* context;         /* its SUNContext */
  const char* method;    /* as in the report: "BDF", "Adams", "ARKStep ImEx", "Newton"... */
  int is_backward;       /* SUNDIALS made it for an adjoint problem */
  const char* used_name; /* the set-up that the program had named when it made this; or NULL */
  unsigned terms;        /* of ARKStep */
  NonlinearSolver nonlinear[NONLINEAR_ROLES];
  void* user_data;
  Callbacks callbacks;
  Tolerances tolerances;
  PartTolerances quadrature_tolerances;
  Sensitivities sensitivities;
  NonlinearSystem system;
  sunTimerConditions conditions;
  int has_new_settings; /* of its linear solver or its parts, since the last entry point */

  long starts;          /* how often it was initialized */
  long initializations; /* the same without ARKODE's Reset, which keeps the linear solver */
  long resizes;
  double start_time;
  const void* start_state; /* alive only in the call that starts it */
  long long unknowns;      /* or -1 */
  int is_on_host;          /* its vector has all its data in this process's memory */
  int has_blocks;          /* it is distributed, and each rank's part is */
  long long block_length;  /* of this rank's part */

  const char* linear_solver_name; /* NULL while it has none */
  const void* attached_solver; /* the linear solver, from the start of the call that attaches it */
  long linear_solver_changes;  /* how often one was attached, CVDiag included */
  int is_direct;
  int krylov_dimension, krylov_preconditions;

  double* differential; /* a copy of IDA's id vector, or NULL */
  size_t differential_length;
  Roots roots;
  int has_id_vector, has_fixed_step;
  int skips_algebraic;       /* in the error test */
  double min_step, max_step; /* 0 for none */
  int has_stop_time;
  double stop_time;
  int max_order, given_max_order; /* in force, and as the program has set it; 0 for the default */
  Adjoint adjoint;                /* while it has PART_CHECKPOINTS */

  Given given;
  GivenMass given_mass;
  int is_being_changed; /* so the calls that set it up are not the program's */
  int has_begun;        /* it has got its name, at its first entry point */
  int is_refused;       /* its entry points fail */
  struct Bound {
    sunTimerCallback function, thunk;
  } bound[MAX_BOUND];         /* see bound.h */
  void* hook_data[MAX_HOOKS]; /* for those who change the program; starts as NULL */
} Solver;

static inline int isAdams(const Solver* solver) { return strcmp(solver->method, "Adams") == 0; }

static inline int isExplicit(const Solver* solver) {
  return solver->functions->family == SUNTIMER_ARKODE &&
         (!solver->callbacks.function || solver->terms == TERM_EXPLICIT);
}

/* An explicit method or a fixed-point iteration may have one that it never calls. */
static inline int usesLinearSolver(const Solver* solver) {
  const int role =
      solver->parts & PART_SENSITIVITIES ? solver->sensitivities.corrector : ROLE_STATE;
  const int is_fixed_point = solver->nonlinear[ROLE_STATE].type == SUNDIALS_FIXED_POINT &&
                             solver->nonlinear[role].type == SUNDIALS_FIXED_POINT;
  return solver->linear_solver_name && !isExplicit(solver) && !is_fixed_point;
}

/* Whether the integrator has our mass solver, which outlasts a new linear solver of the program's.
 */
static inline int hasOurMassSolver(const Solver* solver) {
  return solver->mass_solver != solver->given_mass.solver;
}

/* The innermost timer of the current solver is a built-in one, or else this. */
enum { PHASE_ENTRY = -1 };

/* Where the calling thread is. Each wrapper that changes this restores it on return. So it is right
 * again as soon as a solver's code goes on, whatever jumps or coroutines did in its callback. */
typedef struct {
  Solver* solver; /* in whose entry point; or NULL */
  int phase;
} Position;

extern __thread Position position;

/* The record for a new object, or NULL without memory. It is the start of `size` bytes, whose rest
 * is the caller's. That size must be the same in each call. */
Solver* solverCreate(void* mem, Library* library, sunTimerKind kind, size_t size);
Solver* solverFind(const void* mem);
void solverRelease(Solver* solver);

/* A bit for each sunTimerKind that the process has created. */
unsigned solverKindsCreated(void);

#endif
