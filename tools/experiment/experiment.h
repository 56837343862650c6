/* The runner of `sweep` and `tune`. The verb says what runs next, and for how long. Unless its
 * comment says otherwise, a function's int is the exit status, which a failed run leaves at
 * EXIT_OK. */
#ifndef SUNTIMER_EXPERIMENT_H
#define SUNTIMER_EXPERIMENT_H

#include "compare/runs/runs.h"
#include "progress.h"
#include "reference.h"
#include "trial.h"

/* Starts the clock, and makes the folder and the private view for this command. */
int beginExperiment(Experiment* experiment, char* const* argv);

/* Says where the runs of an interrupted experiment are, and frees it, begun or not. A temporary
 * folder stays only after an interruption or with the status EXIT_FAILED. The verb returns the
 * result, unless the interruption ends the process here. */
int endExperiment(Experiment* experiment, int status);

/* Takes over its name and its folder. Without a folder, it gets one of its name in the
 * experiment's. */
Candidate* addCandidate(Experiment* experiment, Candidate candidate);

/* Runs the candidate once. If nothing has run yet, and all candidates share a program that cannot
 * be started, that is a mistake of usage. `timeout` is 0 and `observer` NULL for none. The caller
 * frees the trial in any case. */
int runTrial(Experiment* experiment, Candidate* candidate, double timeout, const Observer* observer,
             Trial* trial);

/* Holds the trial against the reference and the requirements, and writes it as the candidate's next
 * run. A failure puts the candidate out. */
int keepTrial(Experiment* experiment, Candidate* candidate, Trial* trial);

/* Gives up a candidate that has not failed. Frees the cause. */
int dropCandidate(Candidate* candidate, char* cause);

/* True if it has run, and is not out. */
int hasResults(const Candidate* candidate);

/* The candidates in a new order, so that a machine whose speed drifts slows all alike. */
typedef struct {
  int order[MAX_CANDIDATES], left;
} Round;

Round shuffledRound(const Experiment* experiment);

/* The next that is not out; NULL at the end of the round, and after an interruption. */
Candidate* nextInRound(const Experiment* experiment, Round* round);

/* After the last trial: reads the chosen candidates' folders back, so that the verb says just what
 * a later `compare` will. The caller frees `runs` in any case. */
int loadResults(const Experiment* experiment, int (*isChosen)(const Candidate*), Runs* runs);

#endif
