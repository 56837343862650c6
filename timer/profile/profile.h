/* The profile: plain data that the recorder or a run file fills and that every writer reads.
 *
 * A profile owns all that it points to. Its strings are valid UTF-8, may hold control characters,
 * and are interned: within one profile, equal strings are the same pointer.
 *
 * members.c has a row for each field that goes into the run file.
 *
 * When memory runs out a function sets `failed`, which stays set, and returns NULL or does nothing.
 * Arrays move as they grow, so a pointer to an element lasts until the next addition to its array.
 */
#ifndef SUNTIMER_PROFILE_H
#define SUNTIMER_PROFILE_H

#include <stddef.h>

#include "builtin.h"
#include "jacobian.h"
#include "signs.h"
#include "stop.h"
#include "timeline.h"

enum {
  SUNTIMER_FORMAT_VERSION = 1,
  SUNTIMER_MAX_DEPTH = 256,   /* nodes below the root on one path */
  SUNTIMER_MAX_NODES = 65536, /* of one location, as recorded */
  SUNTIMER_MAX_NAME = 1024,   /* bytes as the user gave them */
  SUNTIMER_MAX_COMPONENTS = 10,
  SUNTIMER_MAX_DIMENSIONS = 64
};

/* A named text or number. A range has `value` as its low end; for a single number max == value. */
typedef struct {
  const char* key;
  const char* text; /* NULL for a number */
  double value, max;
} sunTimerFact;

/* Facts in the order in which their keys first came. */
typedef struct {
  sunTimerFact* items;
  int count;
  int* slots; /* of a long list: a hash table of 1 + each item's index */
} sunTimerFacts;

/* One call path of one thread. Its children's seconds never add up to more than its own. */
typedef struct {
  const char* name;
  int parent;      /* index in the location; -1 for the root, "run" */
  int solver;      /* for a solver's entry point, an index in the profile's solvers; else -1 */
  int entry;       /* true for any SUNDIALS entry point, also one that only calls others */
  long long calls; /* 0 where it only continues a visit that overlapped its parent's end */
  double seconds;  /* callees included */
  double min_seconds, max_seconds; /* of one visit; 0 without calls */
} sunTimerNode;

/* One thread's part of a solver's counters. */
typedef struct {
  int solver;
  sunTimerFacts counters;
} sunTimerTally;

/* A thread, or a slot that several threads used one after the other. */
typedef struct {
  int rank, thread;
  const char* host;
  sunTimerNode* nodes; /* the root first, and each parent before its children */
  int node_count;
  sunTimerTally* tallies;
  int tally_count;
} sunTimerLocation;

typedef struct {
  long long count;
  double seconds;
} sunTimerCost;

/* A component that had the largest weighted error in failed error tests. */
typedef struct {
  long long index; /* in the data of its rank */
  int rank;
  long long count;  /* at least this many times */
  const char* name; /* or NULL */
} sunTimerComponent;

/* All solver objects with one package, method, linear solver and preconditioner. Counts and
 * seconds are sums over threads, ranks and executions. */
typedef struct {
  const char *package, *method, *linear_solver, *preconditioner; /* never NULL; may be "none" */
  sunTimerFacts settings; /* ranges: unknowns, rtol, atol, krylov_dimension */
  sunTimerFacts counters; /* numbers, exact up to 2^53 */
  sunTimerCost rejected[SUNTIMER_CAUSE_COUNT];
  sunTimerCost restarts; /* seconds until the step size had recovered */
  long long restart_steps;
  sunTimerTimeline timeline; /* its seconds add up to those in the entry points that take steps */
  sunTimerComponent components[SUNTIMER_MAX_COMPONENTS]; /* most frequent first */
  int component_count;
  sunTimerSign signs[SUNTIMER_SIGN_COUNT];
  sunTimerPattern pattern;
} sunTimerSolver;

/* The calls of one entry point of one solver that returned one flag. */
typedef struct {
  const char* entry;
  int solver; /* an index in the profile's solvers, or -1 */
  int flag;
  long long count;
  double t, h; /* of the first; NaN where unknown. Without a time, h is the last step's length. */
} sunTimerFailure;

/* The part of a solve in which a stack sample lies. */
typedef enum {
  SUNTIMER_PLACE_OUTSIDE,
  SUNTIMER_PLACE_FUNCTION,
  SUNTIMER_PLACE_JACOBIAN,
  SUNTIMER_PLACE_LINEAR_SOLVER,
  SUNTIMER_PLACE_INTEGRATOR,
  SUNTIMER_PLACE_COUNT
} sunTimerStackPlace;
extern const char* const sunTimerStackPlaces[SUNTIMER_PLACE_COUNT]; /* their words in a run file */

/* These stand for an object's code that has no symbols, and for a place's slightest functions. */
#define SUNTIMER_UNNAMED "(no name)"
#define SUNTIMER_OTHER_FUNCTIONS "(others)"

/* A function in one place. Its seconds are processor time, estimated from stack samples. */
typedef struct {
  const char *name, *object;
  int place;                    /* a sunTimerStackPlace */
  double self_seconds, seconds; /* the second with its callees in that place */
  const char* caller;           /* from which it had most of its time; or NULL */
  const char* file;             /* of the line with most of its own time; or NULL */
  int line;
} sunTimerSampledFunction;

/* A number for each dimension of a topology. */
typedef struct {
  int count, values[SUNTIMER_MAX_DIMENSIONS];
} sunTimerIndices;

typedef struct {
  int rank;
  sunTimerIndices coords;
} sunTimerPosition;

/* A Cartesian grid of processes. */
typedef struct {
  const char* name;
  sunTimerIndices sizes, periodic;
  sunTimerPosition* places; /* they ascend by rank */
  int place_count;
} sunTimerTopology;

typedef struct {
  double wall_seconds;  /* the longest over ranks, the sum over executions */
  long long executions; /* 1 unless merged */
  double visit_seconds; /* estimated cost of timing one visit; 0 if unknown */
  double tick_seconds;  /* the clock's resolution; 0 if unknown */
  int traced;           /* a trace was running, which distorts the times */
  int complete;         /* false if a process had not ended when its part was taken */
  int sample;           /* the inside of about one step in this many was timed; 0 if of all */

  /* Texts: sundials_version, suntimer_version, command, clock (tsc, cntvct, monotonic or cpu),
   * host, date, probes (patched, preloaded or mixed). Numbers: pid; ranks, the size of the MPI job
   * where the launcher tells it. */
  sunTimerFacts meta;
  sunTimerFacts labels; /* the user's texts */
  sunTimerFacts values; /* the user's numbers, which may be NaN or infinite */
  /* Counts of misuse and of what passed a limit. A key reads as a line of the report, such as
   * "stops without a start: TIMER_12". */
  sunTimerFacts warnings;
  /* As keys, what the probes could not record: built-in timers, members of a solver in the run
   * file, or other words. */
  sunTimerFacts missing;
  sunTimerFacts unused_callbacks; /* as keys, those that a change of solver left uncalled */
  sunTimerFacts left_alone;       /* as keys, the solvers that it did not change, and why */
  sunTimerJacobianCheck jacobian_check;
  sunTimerStop stopped;

  sunTimerLocation* locations;
  int location_count;
  sunTimerSolver* solvers;
  int solver_count;
  sunTimerTopology* topologies;
  int topology_count;
  sunTimerFailure* failures;
  int failure_count;
  sunTimerSampledFunction* functions;
  int function_count;
  long long stack_samples;

  /* From here on, nothing is packed or written. */
  int failed;
  const char** strings; /* the hash table of interned strings */
  size_t string_count, string_capacity;
} sunTimerProfile;

/* An empty and complete profile of one execution, or NULL. */
sunTimerProfile* sunTimerProfileCreate(void);
void sunTimerProfileFree(sunTimerProfile* profile);

/* The profile's copy of `text`, with each byte that is not valid UTF-8 spelt \xNN. NULL gives NULL,
 * and a failure gives "". */
const char* sunTimerProfileString(sunTimerProfile* profile, const char* text);

/* Makes room for element `count` of an array that only this function has grown, and zeroes it.
 * Returns the array, or NULL with the old one untouched. */
void* sunTimerGrow(void* array, int count, size_t size);

size_t sunTimerHash(const char* text);

/* Sets `failed` and returns NULL. */
void* sunTimerProfileFail(sunTimerProfile* profile);

/* Whether it is the label that lists the solvers that could be chosen, which is not for readers. */
int sunTimerFactIsForTools(const sunTimerFact* fact);

/* Facts. Setting replaces a key's value, adding sums it, and widening stretches its range. */
const sunTimerFact* sunTimerFactFind(const sunTimerFacts* facts, const char* key);
const char* sunTimerFactText(const sunTimerFacts* facts, const char* key); /* "" if absent */
double sunTimerFactValue(const sunTimerFacts* facts, const char* key);     /* 0 if absent */
void sunTimerFactSetText(sunTimerProfile* profile, sunTimerFacts* facts, const char* key,
                         const char* text);
void sunTimerFactSetValue(sunTimerProfile* profile, sunTimerFacts* facts, const char* key,
                          double value);
void sunTimerFactAdd(sunTimerProfile* profile, sunTimerFacts* facts, const char* key, double value);
void sunTimerFactWiden(sunTimerProfile* profile, sunTimerFacts* facts, const char* key, double low,
                       double high);
/* These set one fact, or each of `from`. They may belong to another profile. */
void sunTimerFactSet(sunTimerProfile* profile, sunTimerFacts* facts, sunTimerFact value);
void sunTimerFactsCopy(sunTimerProfile* profile, sunTimerFacts* facts, const sunTimerFacts* from);
/* Frees a list that is no member of a profile, or not yet. */
void sunTimerFactsFree(sunTimerFacts* facts);

/* The items by key, an order that no JSON tool can have changed, for the caller to free; NULL
 * without memory. */
sunTimerFact* sunTimerFactsSorted(const sunTimerFacts* facts);

/* Adds to the failure with the same entry point, solver and flag, which keeps its `t` and `h`. */
void sunTimerProfileAddFailure(sunTimerProfile* profile, const sunTimerFailure* failure);

/* A new location without nodes. */
sunTimerLocation* sunTimerProfileAddLocation(sunTimerProfile* profile, int rank, int thread,
                                             const char* host);

/* A new last node of the location, with no solver and no calls. */
sunTimerNode* sunTimerProfileAddNode(sunTimerProfile* profile, sunTimerLocation* location,
                                     int parent, const char* name);

/* The location's counters for the solver with this index, added if they are new. */
sunTimerFacts* sunTimerProfileTally(sunTimerProfile* profile, sunTimerLocation* location,
                                    int solver);

/* The solver with this configuration, added if it is new. */
sunTimerSolver* sunTimerProfileSolver(sunTimerProfile* profile, const char* package,
                                      const char* method, const char* linear_solver,
                                      const char* preconditioner);

/* Adds all of `part`, which may belong to another profile, to the solver with its configuration.
 * Returns that solver's index, or -1. */
int sunTimerProfileAddSolver(sunTimerProfile* profile, const sunTimerSolver* part);

/* Counts a component. When the list is full, the least frequent one drops out. */
void sunTimerSolverAddComponent(sunTimerProfile* profile, sunTimerSolver* solver,
                                const sunTimerComponent* component);

/* Puts a rank in the topology with this name and shape, which is added if it is new. A rank that
 * is there already moves. `periodic` may be NULL. `ndims` is at most SUNTIMER_MAX_DIMENSIONS. */
void sunTimerProfilePlace(sunTimerProfile* profile, const char* name, int ndims, const int* sizes,
                          const int* periodic, int rank, const int* coords);

#endif
