/* The command line as a whole. */
#ifndef SUNTIMER_VERBS_H
#define SUNTIMER_VERBS_H

/* Runs the verb that argv[1] names, and returns the exit status. */
int runCommandLine(int argc, char** argv);

#endif
