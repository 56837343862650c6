/* A sweep's folder. Each function returns the exit status. */
#ifndef SUNTIMER_RESULTS_H
#define SUNTIMER_RESULTS_H

#include "plan.h"

/* Makes the folder with its parents. One that exists must be empty. */
int prepareFolder(const char* folder);

int makeCandidateFolder(const Plan* plan, const Candidate* candidate);

/* Complains of a command that cannot be started, and leaves nothing that would stop the next try.
 */
int refuseProgram(const Candidate* candidate, const char* cause);

/* Writes one line to the file of this name in a candidate's folder. */
int writeCause(const char* folder, const char* name, const char* cause);

/* Notes in each run file of a candidate's folder that its accuracy could not be judged. */
int markUnjudged(const char* folder);

#endif
