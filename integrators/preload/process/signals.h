/* Writes the results of a process that a signal ends, such as a worker at the end of a pool. */
#ifndef SUNTIMER_PRELOAD_SIGNALS_H
#define SUNTIMER_PRELOAD_SIGNALS_H

/* Looks up the functions that set a signal's action. */
void prepareSignals(void);

/* From now on, a signal that asks the process to end, and that the program leaves at its default,
 * first has the results written. */
void catchEndingSignals(void);

#endif
