/* SUNDIALS as a driver links it.
 *
 * Each package has an object file of its own and no other file names its symbols, so a program
 * links only the package that it attaches to. CVODES and IDAS stand in for CVODE and IDA. */
#ifndef SUNTIMER_CHOICE_LINKED_H
#define SUNTIMER_CHOICE_LINKED_H

#include <sundials/sundials_config.h>

#include "choice/problem.h"

#define CHOICE_LINKED_RELEASE (100 * SUNDIALS_VERSION_MAJOR + SUNDIALS_VERSION_MINOR)

/* A table of these ends with a row that has no name. */
typedef struct {
  const char* name;
  sunTimerCallback address;
} sunTimerLink;

/* Marks a function whose address is NULL in a program that lacks it. */
#define CHOICE_IF_LINKED __attribute__((weak))

#define CHOICE_LINK(function) {.name = #function, .address = (sunTimerCallback)(function)},
#define CHOICE_LINK_METHOD(prefix, method) CHOICE_LINK(prefix##method)

/* The methods that a choice calls in each package. */
#define CHOICE_LINK_METHODS(prefix)                                                                \
  CHOICE_LINK_METHOD(prefix, SetLinearSolver)                                                      \
  CHOICE_LINK_METHOD(prefix, SetJacFn)                                                             \
  CHOICE_LINK_METHOD(prefix, SetJacTimes)                                                          \
  CHOICE_LINK_METHOD(prefix, SetPreconditioner)                                                    \
  CHOICE_LINK_METHOD(prefix, GetNumSteps)                                                          \
  CHOICE_LINK_METHOD(prefix, GetCurrentStep)                                                       \
  CHOICE_LINK_METHOD(prefix, GetNumNonlinSolvConvFails)                                            \
  CHOICE_LINK_METHOD(prefix, GetErrWeights)

/* What a setting's row links for a family that has no setter for it. */
#define CVodenone NULL
#define IDAnone NULL
#define KINnone NULL
#define ARKodenone NULL
#define ARKStepnone NULL

typedef struct {
  const sunTimerProblem* problem;
  sunTimerKind kind;
  const sunTimerLink* links;
  int has_adjoints; /* so the program may have checkpoints, which nothing tells */
  /* For a backward problem: links that take the place of those above. Otherwise NULL. */
  const sunTimerLink* backward_links;
} sunTimerLinkedPackage;

/* A sunTimerFinder over a sunTimerLinkedPackage, and the objects and solvers that are linked. */
sunTimerCallback sunTimerLinkedFind(const void* package, const char* name);

#endif
