/* What is known of each solver object, from the calls that set it up. It is kept under patched
 * probes too. A record belongs to the thread that is calling its solver. */
#ifndef SUNTIMER_PRELOAD_SOLVER_H
#define SUNTIMER_PRELOAD_SOLVER_H

#include <stddef.h>

/* Any function. Cast it to its own type to call it. */
typedef void (*Function)(void);

typedef enum { FAMILY_CVODE, FAMILY_IDA, FAMILY_ARKODE, FAMILY_KINSOL, FAMILY_COUNT } Family;

/* A loaded package of SUNDIALS, from release 6.0 on and in double precision. */
typedef struct {
  const char* name; /* "CVODE", "CVODES", "IDA", "IDAS", "ARKODE" or "KINSOL" */
  const char* path;
  Family family;
  int release;     /* 100 * major + minor */
  int index_bytes; /* 4 or 8 */
  int patched;     /* it has probes of its own */
} Package;

typedef enum {
  TOLERANCES_UNSET,
  TOLERANCES_SCALAR,
  TOLERANCES_VECTOR,
  TOLERANCES_FUNCTION
} ToleranceKind;

typedef struct {
  ToleranceKind kind;
  double rtol, atol_min, atol_max; /* -1 where not known */
  double* atols;                   /* a copy of the vector, if a hook is active and can read it */
  long changes;                    /* how often they were set */
} Tolerances;

/* The program's own callbacks, as it gave them: calling one is not timed. NULL where not set. */
typedef struct {
  Function function; /* right-hand side, residual or system function; ARKODE's implicit part */
  Function explicit_function; /* ARKODE's explicit part */
  Function jacobian, linear_system, jtimes_setup, jtimes;
  Function preconditioner_setup, preconditioner_solve;
  Function weights;
} Callbacks;

enum { MAX_HOOKS = 6 };

typedef struct {
  const Package* package;
  void* mem;          /* SUNDIALS' own object */
  void* context;      /* its SUNContext */
  const char* prefix; /* of its setters: "CVode", "IDA", "KIN", "ARKode", before 7.1 "ARKStep"... */
  const char* method; /* as in the report: "BDF", "Adams", "ARKStep ImEx", "ERKStep", "Newton"... */
  long long unknowns; /* or -1 */
  void* user_data;
  Callbacks callbacks;
  Tolerances tolerances;
  void *linear_solver, *matrix; /* the program's; alive only while it takes steps */
  long linear_solver_changes;   /* how often one was attached, CVDiag included */
  long starts;                  /* how often it was initialized */
  int has_mass_matrix;
  int has_sensitivities;
  int is_backward;            /* SUNDIALS made it for an adjoint problem */
  void* hook_data[MAX_HOOKS]; /* one for each row of hooks.c; starts as NULL */
} Solver;

/* A call of CVode(F), IDASolve(F), IDACalcIC, an ARKODE Evolve or KINSol, at any depth. */
typedef struct {
  const char* name;
  int takes_steps;
  int is_nested; /* inside another entry point of this thread */
  double tout;
  int task; /* the package's number: normal or one step; KINSOL's strategy; IDACalcIC's option */
  void *y, *yp; /* the vectors that get the result; NULL where the function has none */
  double* t;    /* where it puts the time reached; or NULL */
  int flag;     /* its result, once it has returned */
} EntryCall;

/* Work that hangs on solvers. Any member but `is_active` may be NULL. `data` is the hook's own
 * pointer for that solver. A hook runs outside the entry point's timer; the calls that it makes
 * through preloadFunction are noted in the record like the program's. */
typedef struct {
  int (*is_active)(void); /* asked once in a process, before its first solver */
  /* After a call that sets the state: Init, ReInit, Reset, Resize, or a Create of ARKODE. */
  void (*after_start)(Solver* solver, double t0, const void* y0, void** data);
  void (*before_entry)(Solver* solver, const EntryCall* call, void** data);
  void (*after_entry)(Solver* solver, const EntryCall* call, void** data);
  void (*after_free)(void* data); /* SUNDIALS' object is gone; its context is still alive */
} Hooks;

/* The function of this full name in the solver's library or in one that it needs; or NULL. */
Function preloadFunction(const Solver* solver, const char* name);

/* The same for the solver's prefix followed by `suffix`, such as "SetJacFn". */
Function preloadMethod(const Solver* solver, const char* suffix);

/* The solver in whose entry point the calling thread is, for use in a callback; or NULL. */
Solver* preloadCurrentSolver(void);

/* The elements of a vector and their number, if it is provably one of SUNDIALS' own with all its
 * data in this process's memory: serial, OpenMP or Pthreads. Otherwise NULL. */
double* preloadVectorData(const Solver* solver, const void* vector, size_t* length);

/* The same, or this process's part of one of SUNDIALS' parallel vectors. */
double* preloadLocalData(const Solver* solver, const void* vector, size_t* length);

#endif
