/* The built-in timers. Their names appear in run files, so a released one keeps its spelling. */
#ifndef SUNTIMER_BUILTIN_H
#define SUNTIMER_BUILTIN_H

/* X(name, description). The first eleven are the classic timers, in the order of their indices. */
#define SUNTIMER_BUILTINS(X)                                                                       \
  X(FEVAL, "Function evaluations called from the integrator")                                      \
  X(LS_SETUP, "Linear system setup")                                                               \
  X(LS_SOLVE, "Linear system solve")                                                               \
  X(JACOBIAN_GENERATION, "Composition of the Jacobian matrix")                                     \
  X(JACOBIAN_FACTORIZATION, "Factorization of the system matrix")                                  \
  X(FEVAL_JACOBIAN_GENERATION, "Function evaluations for a difference-quotient Jacobian")          \
  X(ATIMES, "Matrix-vector multiplications")                                                       \
  X(FEVAL_LS_SOLVE, "Function evaluations for a difference-quotient J*v")                          \
  X(PRE_SETUP, "Preconditioner setup")                                                             \
  X(FEVAL_PRE_SETUP, "Function evaluations during preconditioner setup")                           \
  X(PRE_SOLVE, "Preconditioner solves")                                                            \
  X(NONLINEAR_SOLVE, "Nonlinear solves")                                                           \
  X(ROOT_FUNCTION, "Root function evaluations")                                                    \
  X(KLU_ANALYZE, "KLU's symbolic analysis")                                                        \
  X(KLU_FACTOR, "KLU's factorization with pivoting")                                               \
  X(KLU_REFACTOR, "KLU's factorization with the earlier pivots")                                   \
  X(LINEAR_SYSTEM, "The user's linear-system function")                                            \
  X(JTIMES_SETUP, "The user's setup for J*v")                                                      \
  X(QUADRATURE_RHS, "Quadrature right-hand sides")                                                 \
  X(SENSITIVITY_RHS, "Right-hand sides or residuals of forward sensitivities")                     \
  X(FEVAL_SENSITIVITY, "Function evaluations for difference-quotient sensitivities")               \
  X(QUADRATURE_SENSITIVITY_RHS, "Right-hand sides of quadrature sensitivities")                    \
  X(ADJOINT_REPLAY, "Forward integration repeated from a checkpoint")                              \
  X(ADJOINT_BACKWARD, "Backward integration of an adjoint problem")                                \
  X(INITIAL_CONDITIONS, "Computation of consistent initial conditions")                            \
  X(MASS_SETUP, "Mass matrix setup")                                                               \
  X(MASS_GENERATION, "Composition of the mass matrix")                                             \
  X(MASS_TIMES, "Products with the mass matrix")                                                   \
  X(MASS_SOLVE, "Mass matrix solves")                                                              \
  X(MASS_PRE_SETUP, "Setup of the mass matrix's preconditioner")                                   \
  X(MASS_PRE_SOLVE, "Solves with the mass matrix's preconditioner")                                \
  X(PROJECTION, "Projection onto constraints")                                                     \
  X(PRE_COMMUNICATION, "The BBD preconditioner's communication function")                          \
  X(INNER_STEPPER, "The inner integrator of a multirate or splitting method")                      \
  X(RELAXATION, "Relaxation functions and their Jacobians")                                        \
  X(DOMINANT_EIGENVALUE, "Estimates of the dominant eigenvalue")                                   \
  X(ERROR_WEIGHTS, "The user's error-weight function")                                             \
  X(USER_HOOK, "The user's monitors, predictors and post-processing")                              \
  X(PATTERN_DETECTION, "Detection of the Jacobian's pattern")

#define SUNTIMER_BUILTIN_INDEX(name, description) SUNTIMER_BUILTIN_##name,
enum { SUNTIMER_BUILTINS(SUNTIMER_BUILTIN_INDEX) SUNTIMER_BUILTIN_COUNT };
#undef SUNTIMER_BUILTIN_INDEX

enum { SUNTIMER_CLASSIC_COUNT = SUNTIMER_BUILTIN_PRE_SOLVE + 1 };

/* Why a step attempt was rejected. members.c has a row for each. */
typedef enum {
  SUNTIMER_CAUSE_ERROR_TEST,
  SUNTIMER_CAUSE_CONVERGENCE,
  SUNTIMER_CAUSE_CONSTRAINTS,
  SUNTIMER_CAUSE_CALLBACK,
  SUNTIMER_CAUSE_OTHER, /* a failed projection or relaxation */
  SUNTIMER_CAUSE_COUNT
} sunTimerCause;

typedef struct {
  const char* name;
  const char* description;
} sunTimerTerm;

extern const sunTimerTerm sunTimerBuiltins[SUNTIMER_BUILTIN_COUNT];
extern const sunTimerTerm sunTimerCauses[SUNTIMER_CAUSE_COUNT];

/* The index of the built-in timer with this name, or -1. */
int sunTimerBuiltinFind(const char* name);

#endif
