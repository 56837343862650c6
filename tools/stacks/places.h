/* Tells from the frames of a stack in which part of a solve it lies. */
#ifndef SUNTIMER_STACKS_PLACES_H
#define SUNTIMER_STACKS_PLACES_H

#include "objects.h"
#include "profile/profile.h"

/* What a function is to a solver: a sunTimerFrameRole, or one of these. */
enum {
  ROLE_FOREIGN = -1,
  ROLE_LINEAR_CALLBACK = -2, /* a foreign one whose name tells that it is a linear solver */
  ROLE_UNNAMED = -3,
  ROLE_IN_SUNDIALS = -4, /* in one of its libraries, under no name that we know */
  ROLE_PROBE = -5
};

/* Where a stack stands after some of its frames, from the outermost. */
typedef struct {
  sunTimerStackPlace place;
  sunTimerStackPlace callback_place; /* of a callback that would be called from here */
  const Object* solver; /* that holds the entry point; NULL in the program's own code */
} Standing;

#define OUTSIDE_SOLVERS ((Standing){.place = SUNTIMER_PLACE_OUTSIDE})

/* Such as the C library or the loader. */
int isSystemLibrary(const Object* object);

/* `name` is NULL for code without a symbol. */
int roleOf(const char* name, const Object* object);

Standing enterFrame(Standing standing, int role, const Object* object);

/* Whether a file names the entry point of a solver among its symbols. */
int namesSolver(const char* path);

#endif
