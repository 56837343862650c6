/* Under some tables and orders, ARKODE's results between two steps can be off by a thousand
 * tolerances. So a step ends at each output time, and other such results are refused. The program
 * does not see that stop time, and keeps its own. */
#ifndef SUNTIMER_PRELOAD_OUTPUTS_H
#define SUNTIMER_PRELOAD_OUTPUTS_H

#include "preload/alter/hook.h"

/* Before the first step: keeps interpolation from spoiling a step. Returns ARKODE's flag. */
int limitInterpolation(const Solver* solver);

/* Before an entry point that is to reach `tout`. Returns whether it has set a stop time. */
int stopAtOutput(Solver* solver, const EntryCall* call, double tout);

/* After that entry point. Returns the flag for the program. */
int undoStopAtOutput(Solver* solver, const EntryCall* call, int has_stopped);

/* Before the program's own call of GetDky. Refuses a time that is not the end of the last step. */
void checkDenseOutput(Solver* solver, double wanted);

#endif
