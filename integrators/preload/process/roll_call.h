/* Keeps a job whose ranks were not all reached from being changed on some. Those would call MPI
 * where the others do not, and hang; so they cannot ask through MPI either. */
#ifndef SUNTIMER_PRELOAD_ROLL_CALL_H
#define SUNTIMER_PRELOAD_ROLL_CALL_H

/* If something is asked for by one of these variables, which NULL ends, and a rank of the job is
 * missing: refuses the run, and blanks them all. Every rank that was reached does the same. */
void requireAllRanks(const char* const* variables);

/* A script around a rank's program may drop our variables. So a rank leaves the roll before an exec
 * that does, and signs it again if that fails. Both are safe in a signal handler. */
void leaveRollUnlessKept(char* const* environment);
void signRoll(void);

#endif
