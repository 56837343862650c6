/* Runs the tools of a compiler or of the system, with no shell, and keeps what they print. */
#ifndef SUNTIMER_TOOL_H
#define SUNTIMER_TOOL_H

#include <stdio.h>

typedef struct {
  const char* const* argv;     /* found on PATH */
  const char* const* settings; /* NAME=value for its environment, ending in NULL; or NULL */
  FILE* input;                 /* read from its start; or NULL */

  /* runTool fills these. */
  char *output, *errors;
  size_t output_size;
  int failed; /* it did not end with status 0 */
} Tool;

/* Returns 0, or the errno with which the tool could not be started. */
int runTool(Tool* tool);
void freeTool(Tool* tool);

/* Runs the tool that `variable` names, or else argv[0], which it replaces. If there is no such tool
 * it complains, naming the package. Returns an exit status; the tool may still have failed. */
int runNamedTool(Tool* tool, const char** argv, const char* variable, const char* package);

/* Complains with the first line of a tool's errors, and some advice. Returns EXIT_USAGE. */
int complainOfTool(const Tool* tool, const char* advice);

/* A new folder in TMPDIR or /tmp, or NULL after a complaint. */
char* makeScratch(void);

#endif
