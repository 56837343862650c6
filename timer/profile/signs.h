/* Signs: what was seen of a solver's steps and of its function. timer/README.md explains each. */
#ifndef SUNTIMER_SIGNS_H
#define SUNTIMER_SIGNS_H

/* X(constant, name in the run file). Those up to SMOOTH come from watched attempts, each of which
 * counts for the attempts since the one before. The next count events, and those from SERIAL_VECTOR
 * on are traits of the program. */
#define SUNTIMER_SIGNS(X)                                                                          \
  X(WATCHED, "sampled")                                                                            \
  X(AT_MAX_STEP, "at_max_step")                                                                    \
  X(AT_STOP_TIME, "at_stop_time")                                                                  \
  X(SMALL_ERROR, "small_error")                                                                    \
  X(HIGH_ORDER, "high_order")                                                                      \
  X(FEW_LIMIT, "few_limit")                                                                        \
  X(ALGEBRAIC, "algebraic")                                                                        \
  X(LOOKS_ALGEBRAIC, "looks_algebraic")                                                            \
  X(AT_REST, "at_rest")                                                                            \
  X(STIFF, "stiff")                                                                                \
  X(CROSSING, "crossing")                                                                          \
  X(JUMP, "jump")                                                                                  \
  X(ROUND_OFF, "round_off")                                                                        \
  X(NOISE, "noise")                                                                                \
  X(RINGING, "ringing")                                                                            \
  X(SMOOTH, "smooth")                                                                              \
  X(NEWTON_FAILURE, "newton_failure")                                                              \
  X(REPEATED_REJECTION, "repeated_rejection")                                                      \
  X(PERSISTENT_ERROR, "persistent_error")                                                          \
  X(NON_FINITE_STEP, "non_finite_step")                                                            \
  X(NON_FINITE_STATE, "non_finite_state")                                                          \
  X(NON_FINITE_RESULT, "non_finite_result")                                                        \
  X(HUGE_STATE, "huge_state")                                                                      \
  X(FAILED_AT_MIN_STEP, "failed_at_min_step")                                                      \
  X(FAILED_BACKWARD, "failed_backward")                                                            \
  X(TARGET_PASSED, "target_passed")                                                                \
  X(TARGET_TOO_CLOSE, "target_too_close")                                                          \
  X(UNEVEN_RESIDUALS, "uneven_residuals")                                                          \
  X(LONG_APPROACH, "long_approach")                                                                \
  X(STOPPED_SHORT, "stopped_short")                                                                \
  X(SERIAL_VECTOR, "serial_vector")                                                                \
  X(PRELOADABLE, "preloadable")                                                                    \
  X(KLU, "klu")                                                                                    \
  X(LAPACK, "lapack")

#define SUNTIMER_SIGN_INDEX(constant, name) SUNTIMER_SIGN_##constant,
typedef enum { SUNTIMER_SIGNS(SUNTIMER_SIGN_INDEX) SUNTIMER_SIGN_COUNT } sunTimerSignKind;
#undef SUNTIMER_SIGN_INDEX

typedef struct {
  long long count;     /* the rest means nothing while this is 0 */
  double t;            /* of the first; NaN where the problem has no time */
  long long component; /* the one that most of them blame, if any does; -1 for none */
  long long lead;      /* at least this many of them blame it */
  double value;        /* a size that goes with that component */
  int rank;
  const char* name; /* of the component, or NULL */
} sunTimerSign;

/* Adds `part`, which came later, by the majority vote of Boyer and Moore. */
void sunTimerSignAdd(sunTimerSign* sum, const sunTimerSign* part);

#endif
