/* The bounds of --require. */
#ifndef SUNTIMER_REQUIRE_H
#define SUNTIMER_REQUIRE_H

#include "launch/launch.h"

typedef struct {
  const char* text;        /* as the user typed it */
  char* name;              /* the caller frees it */
  int below, equal, above; /* which sides of the bound pass */
  double bound;
} Requirement;

/* Reads "error<=1e-4". Returns the exit status. */
int readRequirement(const char* text, Requirement* requirement);

/* A newly allocated account of how the run missed the requirement, or NULL if it met it. Each
 * process that has the value must meet it, and at least one must have it. */
char* missedRequirement(const Requirement* requirement, const Outcome* outcome);

#endif
