/* A build of SUNDIALS, as its sundials_config.h describes it. */
#ifndef SUNTIMER_BUILD_H
#define SUNTIMER_BUILD_H

#include <limits.h>

typedef struct {
  char folder[PATH_MAX]; /* of its libraries; a real path */
  char version[32];
  const char* precision; /* as SUNDIALS_PRECISION spells it; NULL if the build is unknown */
  int index_size, mpi, instrumented;
} Build;

/* The build whose libraries are in this folder. Returns whether it has a header. */
int readBuild(const char* folder, Build* build);

/* The build that was installed with this command. Returns whether there is one, with probes. */
int readOwnBuild(Build* build);

/* A file that was installed with this command, as a newly allocated real path; or NULL. */
char* ownFile(const char* relative);

/* In which ways two known builds cannot replace each other, newly allocated; or NULL. */
char* differences(const Build* theirs, const Build* ours);

/* How to make an instrumented build that matches this one, newly allocated. */
char* makeCommand(const Build* build);

#endif
