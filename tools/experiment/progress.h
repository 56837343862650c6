/* How far an experiment has come. */
#ifndef SUNTIMER_PROGRESS_H
#define SUNTIMER_PROGRESS_H

#include "types.h"

/* Between SIGTERM and SIGKILL; 0 without a budget. */
double graceSeconds(const Experiment* experiment);

/* Until all runs must be asked to end, so that the command ends within its budget. */
double secondsLeft(const Experiment* experiment);

/* Draws a bar on stderr, if that is a terminal. It counts runs where the experiment has a number of
 * repeats, and otherwise seconds of the budget. */
void showProgress(const Experiment* experiment, const char* running);

void clearProgress(void);

#endif
