/* Finds and reads the run files of each configuration. */
#ifndef SUNTIMER_RUNS_H
#define SUNTIMER_RUNS_H

#include "repeats.h"

/* Adds what the paths hold: run files, folders of repeats, or folders of such folders. Returns the
 * exit status. The caller frees `runs` in either case. */
int loadRuns(Runs* runs, char* const* paths, int count);
void freeRuns(Runs* runs);

/* Before loadRuns: if the folder is tune's, takes its settings, so that the verdict is the same.
 * That is given up where `runs` asks for another measure. Returns the exit status. */
int loadTuning(Runs* runs, const char* folder);

/* Whether a file written at `path` would replace `source`, a path that loadRuns read, or be taken
 * for one of its runs later. */
int wouldJoinOrReplace(const char* source, const char* path);

/* A newly allocated account of a solver's failure in this run, or NULL if there was none. */
char* solverFailure(const sunTimerProfile* profile);

#endif
