/* An experiment's folder. An int result is the exit status. */
#ifndef SUNTIMER_RESULTS_H
#define SUNTIMER_RESULTS_H

#include "types.h"

/* Makes the folder with its parents. One that exists must be empty. */
int prepareFolder(const char* folder);

int makeCandidateFolder(const Experiment* experiment, const Candidate* candidate);

/* Complains of a command that cannot be started, and leaves nothing that would stop the next try.
 */
int refuseProgram(const Candidate* candidate, const char* cause);

/* Writes one line to the file of this name in a candidate's folder. */
int writeCause(const char* folder, const char* name, const char* cause);

/* Writes the candidate's latest trial: the cause of its failure, and its run file. */
int writeTrial(const Experiment* experiment, const Candidate* candidate, Trial* trial);

#endif
