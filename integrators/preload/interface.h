/* How the recorder reads one kind of solver of one library: through its public getters. */
#ifndef SUNTIMER_PRELOAD_INTERFACE_H
#define SUNTIMER_PRELOAD_INTERFACE_H

#include "library.h"
#include "record.h"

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

typedef int (*GetCount)(void* mem, long* value);
typedef int (*GetReal)(void* mem, double* value);
typedef int (*GetInt)(void* mem, int* value);

enum { MAX_GETTERS = 48 };

/* The getters that one library has for one kind of solver. Several may add to one counter. */
typedef struct {
  const char* names[SUNTIMER_MAX_COUNTERS];
  int name_count;
  struct Getter {
    Function function;
    const struct CounterRow* row;
    unsigned parts; /* these two are the row's, kept at hand */
    int is_plain;
    int counter;
  } getters[MAX_GETTERS];
  int getter_count;
  const struct Getter* of_rejections[MAX_GETTERS];
  int rejection_count;
} Counters;

/* Fixed once it is made. A getter that the library lacks is NULL. */
typedef struct Interface {
  const Library* library;
  SolverKind kind;
  sunTimerPackage package;
  sunTimerSite sites[SITE_COUNT];
  char main_name[32], dense_output_name[32];
  Counters counters;
  GetCount steps;
  GetReal last_step;
  GetInt last_order; /* these three are called in each step, and so stand together */
  GetCount attempts;
  GetReal time, next_step;
  GetInt next_order;
  unsigned traits;                      /* of its build, for the watch */
  Function local_errors, error_weights; /* of ARKStep and ERKStep */
  Function method_table;                /* of ARKODE, which holds the order */
  int (*linear_solver_id)(void* linear_solver);
  int (*linear_solver_type)(void* linear_solver);
} Interface;

/* The function whose name is `pattern` with the kind's prefix in the place of a leading '*'. */
Function interfaceFunction(const Interface* interface, const char* pattern);

/* The order of an ARKODE solver that has taken a step, or 0 if it does not tell. */
int methodOrder(const Record* record);

#endif
