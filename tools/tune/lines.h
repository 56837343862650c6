/* What tune prints on stdout while it searches. */
#ifndef SUNTIMER_LINES_H
#define SUNTIMER_LINES_H

#include "experiment/types.h"
#include "problem.h"

/* While the first run goes on. */
void putLongRun(const RunState* state);

/* `trouble` is what the program does instead of ending well, or NULL. */
void putProblem(const Problem* problem, const char* trouble, double wall_seconds, double budget);
void putReference(const Experiment* experiment);

/* The table of first runs: its head, a run that ended, and one that gave no time. */
void putHeading(Measure by);
void putRunLine(const char* name, double seconds, double error, const char* remark);
void putOutLine(const char* name, const char* cause);

#endif
