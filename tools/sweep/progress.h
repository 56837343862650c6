/* A progress bar on stderr, if that is a terminal. */
#ifndef SUNTIMER_PROGRESS_H
#define SUNTIMER_PROGRESS_H

/* `seconds_left` is NaN while nothing is known. */
void showProgress(int done, int total, double seconds_left, const char* running);

/* The same for work that is bounded by seconds. `budget` is 0 while it is not known. */
void showBudget(double spent, double budget, const char* running);

void clearProgress(void);

#endif
