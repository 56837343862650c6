/* What `run` is asked to do. */
#ifndef SUNTIMER_RUN_REQUEST_H
#define SUNTIMER_RUN_REQUEST_H

#include "launch/options.h"

typedef struct {
  char* const* command;
  const char** outputs;
  int output_count;
  LaunchOptions launching;
  const char* solver; /* or NULL */
  char* pattern;      /* the absolute path of --save-pattern, or NULL */
  int check_jacobian;
  double progress; /* seconds between two lines, or 0 */
  int stacks;
} Request;

/* Fills the request from the verb's arguments, and returns the exit status. The caller frees the
 * request in any case. */
int readRequest(Request* request, int argc, char** argv);
void freeRequest(Request* request);

#endif
