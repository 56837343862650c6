/* One row of the table in ../wrappers.c: what to do about a function of SUNDIALS. */
#ifndef SUNTIMER_PRELOAD_WRAPPER_H
#define SUNTIMER_PRELOAD_WRAPPER_H

#include "preload/loader/thunks.h"
#include "solver.h"

/* The entry points that a kind of solver may have. */
typedef enum {
  SITE_MAIN,
  SITE_INITIAL_CONDITIONS,
  SITE_FORWARD,
  SITE_BACKWARD,
  SITE_DENSE_OUTPUT,
  SITE_INNER_RHS,   /* an outer solver asks for the right-hand side, by an MRIStepInnerStepper */
  SITE_STEPPER_RHS, /* or by a SUNStepper */
  SITE_COUNT
} Site;

/* What a program may set that belongs to one linear solver. */
typedef enum {
  SETTING_JACOBIAN = 1 << 0,
  SETTING_LINEAR_SYSTEM = 1 << 1,
  SETTING_JTIMES = 1 << 2,
  SETTING_PRECONDITIONER = 1 << 3,
  SETTING_BUILT_IN_PARTS = 1 << 4, /* the band and BBD preconditioners, and CVDiag's counters */
  SETTING_JTIMES_FUNCTION = 1 << 5,
  SETTING_SOLUTION_SCALING = 1 << 6,
  SETTING_NUMBER = 1 << 7, /* any other that is Kept; these fit every solver */
  SETTING_LINEAR_SOLVER = 1 << 8,
  SETTING_MASS = 1 << 9 /* any that belongs to the mass solver */
} LinearSetting;

/* An argument that is a callback. Positions count pointers and integers from 0, and skip reals. */
typedef struct {
  int is_used;
  int word;
  int timer;
  int member; /* its offset in Callbacks, or -1 if it is not kept */
} CallbackArgument;

enum { MAX_CALLBACK_ARGUMENTS = 2 };

/* Fits a call of the program's to what a name has changed, and may change its arguments. */
typedef enum { CALL_MADE, CALL_LEFT_OUT, CALL_FAILS } Adapted;
typedef Adapted Adapter(Solver* solver, Call* call);

typedef struct Wrapper {
  const char* name;  /* a leading '*' stands for the prefix of each kind of solver */
  unsigned families; /* a bit for each sunTimerFamily; 0 for a generic function */
  Handler handle;
  Entrance shortcut;  /* or NULL; see thunks.h */
  int has_many_words; /* more than six */

  /* For functions that create or set up a solver. All but `before` apply only on success. */
  CallbackArgument callbacks[MAX_CALLBACK_ARGUMENTS];
  void (*before)(Solver* solver, Call* call);
  unsigned drops, adds; /* Parts */
  int state_word;       /* the vector that the solver starts from; 0 for none */
  void (*after)(Solver* solver, Call* call);
  sunTimerKind kind; /* that it creates */
  int context_word;

  unsigned setting; /* the LinearSetting that it changes */
  Kept kept;
  void (*given)(Solver* solver, Call* call); /* see given.h */
  int is_reset;                              /* a start that leaves the linear solver as it is */

  Adapter* adapt;
  void (*repeat)(Solver* solver, Call* call); /* makes the call again, as a name wants it */
  unsigned (*terms)(Call* call);              /* the Terms that it makes ARKStep use */
  int role;                                   /* of the nonlinear solver that it sets */
  unsigned long long rivals; /* a bit for each sunTimerSettingId that wins over this function */

  /* For functions of one Part. */
  unsigned part;
  int counts; /* the pointers to long that follow the solver */

  int quantity; /* the Quantity that it gives the program */
  Site site;    /* of an entry point */
  int timer;    /* of one of KLU's functions */
} Wrapper;

/* Calls the function that a row stands for. */
static inline Word forwardWrapped(Call* call) {
  const Binding* binding = call->binding;
  const int many = binding->wrapper->has_many_words || binding->library->entries_only;
  return many ? forwardMany(call) : forward(call);
}

#endif
