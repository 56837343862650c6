/* The answer to `suntimer help solvers`. */
#ifndef SUNTIMER_SOLVER_HELP_H
#define SUNTIMER_SOLVER_HELP_H

/* Prints the names and options that --solver takes, from their tables. */
void putSolverHelp(void);

#endif
