/* The whole record of a solver object, and where the calling thread is. */
#ifndef SUNTIMER_PRELOAD_RECORD_H
#define SUNTIMER_PRELOAD_RECORD_H

#include <stdint.h>

#include "probe.h"
#include "solver.h"

/* Optional parts of a solver. Asking for the counters of one that it lacks would print an error. */
typedef enum {
  PART_LINEAR = 1 << 0,
  PART_DIAGONAL = 1 << 1,
  PART_BAND_PRECONDITIONER = 1 << 2,
  PART_BBD_PRECONDITIONER = 1 << 3,
  PART_CONSTRAINTS = 1 << 4,
  PART_QUADRATURES = 1 << 5,
  PART_SENSITIVITIES = 1 << 6,
  PART_QUADRATURE_SENSITIVITIES = 1 << 7,
  PART_PROJECTION = 1 << 8,
  PART_MASS = 1 << 9,
  PART_RELAXATION = 1 << 10,
  PART_EIGENVALUE_ESTIMATOR = 1 << 11
} Part;

/* What a program may set that belongs to one linear solver. */
typedef enum {
  SETTING_JACOBIAN = 1 << 0,
  SETTING_LINEAR_SYSTEM = 1 << 1,
  SETTING_JTIMES = 1 << 2,
  SETTING_PRECONDITIONER = 1 << 3,
  SETTING_BUILT_IN_PARTS = 1 << 4 /* the band and BBD preconditioners, and CVDiag's counters */
} LinearSetting;

/* How often a solver has rejected an attempt, by its own counters. */
typedef struct {
  long by_cause[SUNTIMER_CAUSE_COUNT];
  long by_state_error; /* those by the error test that quadratures and sensitivities had no part in
                        */
} Rejections;

/* The steps of an open entry point, as far as they have been passed on. */
typedef struct {
  int takes_steps;
  int polls; /* attempts are found by a counter, since no nonlinear solve marks each */
  int is_open, solve_failed, callback_failed, has_correction; /* of the latest attempt */
  int order; /* of a method that has only one; -1 until it is needed */
  long steps;
  double t;
  const void* nonlinear_solver;  /* the state's; sensitivities may have another */
  const void* correction_vector; /* that it solves for */
  size_t length;

  /* What a step of CVODE or IDA does not read. */
  const double *correction, *weights;
  long polled;
  double attempted_step; /* only where it `polls` */
  Rejections rejections;
  void* state; /* the vector that gets the result */
} Progress;

/* SUNDIALS takes difference quotients for sensitivities by changing the program's parameters. */
typedef struct {
  int corrector; /* SUNDIALS' number for it */
  int by_differences;
  int count;
  int separately; /* it may also change the state alone, which cannot be seen */
  const double* parameters;
  struct Parameter {
    int index;
    double value;
  } * unperturbed; /* `count` of them, or NULL */
} Sensitivities;

/* Records are reused and never freed, so a pointer that a longjmp has left behind stays valid. */
typedef struct Record {
  Solver solver; /* first, so that each converts to the other */

  /* What each timed call reads stands together. */
  SUNTIMER_MEMBER
  int is_timed; /* by preloaded probes */
  unsigned parts;
  int further_solves, solves_to_come; /* linear ones, in an iteration with sensitivities */
  int in_inferred_setup, in_difference_jacobian;
  const void *mass_solver, *mass_matrix;
  struct Interface* interface;
  Progress progress;

  unsigned unset_parts; /* whose counters hold garbage until the solver has started */
  unsigned gaps;        /* what cannot be seen of it; see gaps.h */
  int has_run;
  int may_zero_counters; /* in its next entry point, as it starts */
  long root_calls;
  const void* function_result; /* the vector that KINSOL's own calls of its function fill */

  const char *linear_solver_name, *preconditioner_name;
  const void* attached_solver; /* the linear solver, from the start of the call that attaches it */
  int is_direct;
  int hides_klu_calls; /* it is KLU, and none of the calls into that library has been seen */
  int krylov_dimension, krylov_preconditions;

  Sensitivities sensitivities;
  double* differential; /* a copy of IDA's id vector, or NULL */
  size_t differential_length;
  int skips_algebraic; /* in the error test */
  double max_step;     /* 0 for none */
  int has_stop_time;
  double stop_time;

  /* For a change of solver. */
  int is_on_host;                        /* its vector has all its data in this process's memory */
  int has_new_settings;                  /* since the last entry point */
  unsigned ignored_settings;             /* while the linear solver is not as the program left it */
  struct sunTimerAttachment* attachment; /* what took its place */
} Record;

/* The innermost timer of the current solver is a built-in one, or else this. */
enum { PHASE_ENTRY = -1 };

/* Each wrapper that changes this restores it on return. So it is right again as soon as a solver's
 * code goes on, whatever jumps or coroutines did in its callback. */
typedef struct {
  Record* record; /* or NULL */
  int phase;
} Position;

extern __thread Position position;

static inline int isArkode(const Record* record) {
  return record->solver.package->family == FAMILY_ARKODE;
}

/* A zeroed record for a new object, or NULL without memory. */
Record* recordCreate(void* mem);
Record* recordFind(const void* mem);
void recordRelease(Record* record);

#endif
