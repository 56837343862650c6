/* What tune prints on stdout while it searches. */
#ifndef SUNTIMER_LINES_H
#define SUNTIMER_LINES_H

#include "candidates.h"
#include "sweep/reference.h"

void putProblem(const Problem* problem, double wall_seconds, double budget);
void putReference(const Reference* reference);

/* The table of first runs: its head, a run that ended, and one that gave no time. */
void putHeading(Measure by);
void putRunLine(const char* name, double seconds, double error, const char* remark);
void putOutLine(const char* name, const char* cause);

#endif
