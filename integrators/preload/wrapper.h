/* One row of the table in wrappers.c: what to do about a function of SUNDIALS. */
#ifndef SUNTIMER_PRELOAD_WRAPPER_H
#define SUNTIMER_PRELOAD_WRAPPER_H

#include "interface.h"
#include "library.h"
#include "record.h"
#include "thunks.h"

/* An argument that is a callback. Positions count pointers and integers from 0, and skip reals. */
typedef struct {
  int is_used;
  int word;
  int timer;
  int member; /* its offset in Callbacks, or -1 if it is not kept */
} CallbackArgument;

enum { MAX_CALLBACK_ARGUMENTS = 2 };

typedef struct Wrapper {
  const char* name;  /* a leading '*' stands for the prefix of each kind of solver */
  unsigned families; /* a bit for each Family; 0 for a generic function */
  Handler handle;
  Entrance shortcut;  /* or NULL; see thunks.h */
  int has_many_words; /* more than six */

  /* For functions that create or set up a solver. All but `before` apply only on success. */
  CallbackArgument callbacks[MAX_CALLBACK_ARGUMENTS];
  void (*before)(Record* record, Call* call);
  unsigned drops, adds; /* Parts */
  int state_word;       /* the vector that the solver starts from; 0 for none */
  void (*after)(Record* record, Call* call);
  SolverKind kind; /* that it creates */
  int context_word;

  unsigned setting; /* the LinearSetting that it changes */

  /* For functions of one Part. */
  unsigned part;
  int counts; /* the pointers to long that follow the solver */

  Site site; /* of an entry point */
  int timer; /* of one of KLU's functions */
} Wrapper;

/* Calls the function that a row stands for. */
static inline Word forwardWrapped(Call* call) {
  const Binding* binding = call->binding;
  const int many = binding->wrapper->has_many_words || binding->library->entries_only;
  return many ? forwardMany(call) : forward(call);
}

#endif
