/* What a rule is given, and the means to word its finding. */
#ifndef SUNTIMER_CASE_H
#define SUNTIMER_CASE_H

#include "names.h"
#include "profile/figures.h"
#include "write/findings.h"

typedef struct {
  const sunTimerProfile* profile;
  const sunTimerSummary* summary;
  const sunTimerBalance* ranks;
  double seconds;    /* of the threads that ran a solver: one that waits dilutes nothing */
  const char* whole; /* what to call those seconds */
  double longest;    /* of one of those threads */
  int is_python;     /* its user calls no function of SUNDIALS */

  /* For rules about one solver. */
  int index;
  const sunTimerSolver* solver;
  sunTimerNames names;
  double solver_ranks;                 /* that ran it, and at least 1 */
  double solver_seconds, solver_share; /* in its entry points, and that as a share of the run */
  double calls;                        /* of its entry points */
  double steps;
  const sunTimerFailure* failure; /* its most telling one, or NULL */
  double failed_calls;
} sunTimerCase;

#define SUNTIMER_TIMER(c, name)                                                                    \
  sunTimerSummarySolverTotal((c)->summary, (c)->index, SUNTIMER_BUILTIN_##name)
#define SUNTIMER_SIGN(c, name) (&(c)->solver->signs[SUNTIMER_SIGN_##name])
#define SUNTIMER_HAS(c, name) (SUNTIMER_SIGN(c, name)->count > 0)
/* The share of all attempts that showed a sign, as estimated from those that were watched. */
#define SUNTIMER_SEEN(c, name)                                                                     \
  sunTimerShare((double)SUNTIMER_SIGN(c, name)->count, (double)SUNTIMER_SIGN(c, WATCHED)->count)
#define SUNTIMER_REJECTED(c, cause) ((double)(c)->solver->rejected[SUNTIMER_CAUSE_##cause].count)

#define SUNTIMER_SHOWN(c, count) SUNTIMER_COUNT(sunTimerPerRank(c, count))

int sunTimerIs(const char* text, const char* word);
double sunTimerCounterOf(const sunTimerCase* c, const char* name);
double sunTimerSettingOf(const sunTimerCase* c, const char* name); /* its largest; 0 if unknown */

/* A sum over ranks as the report shows it. */
double sunTimerPerRank(const sunTimerCase* c, double count);

/* Whether a person would notice the solver's time, and it is not lost in the rest of the run. */
int sunTimerIsNoticeable(const sunTimerCase* c);

/* Whether the solver is iterative, and whether it also has a preconditioner. */
int sunTimerIsKrylov(const sunTimerCase* c);
int sunTimerIsPreconditioned(const sunTimerCase* c);

/* Whether the program itself gave up stepping. */
int sunTimerStoppedShort(const sunTimerCase* c);

/* Whether the steps are worth saving: they are many, or dear, or the solver gave up. */
int sunTimerStepsMatter(const sunTimerCase* c);

/* Whether most of the components that inspections followed took a smooth course. */
int sunTimerLooksSmooth(const sunTimerCase* c);

/* A share in whole percent, of which only everything is 100. */
double sunTimerPercent(double share);

/* "Jacobian" or "J*v" if the program gives its own, else NULL. */
const char* sunTimerOwnJacobian(const sunTimerCase* c);

/* Lengthens a finding's evidence or advice. */
void sunTimerSay(char* sentence, const char* format, ...) SUNTIMER_PRINTF(2, 3);

/* Lengthens the advice. What stands in braces is about SUNDIALS' C interface, and is left out for
 * users of Python. So no argument may be a user's text. */
void sunTimerAdvise(const sunTimerCase* c, sunTimerFinding* f, const char* format, ...)
    SUNTIMER_PRINTF(3, 4);

/* Makes `seconds` the finding's share, and adds to its evidence "61% of the solver's time", and how
 * much of the run that is if it is much less. */
void sunTimerSayShare(const sunTimerCase* c, sunTimerFinding* f, double seconds);

/* Starts the evidence with the share of the steps that inspections stand for. */
void sunTimerSayInSteps(const sunTimerCase* c, sunTimerFinding* f, double share);

/* Makes the sign's component the finding's, and returns its name, such as "ozone = y[17]". */
#define SUNTIMER_BLAMED(c, f, sign) sunTimerBlame(SUNTIMER_FIGURE, c, f, sign)
const char* sunTimerBlame(char* text, const sunTimerCase* c, sunTimerFinding* f,
                          const sunTimerSign* sign);

/* Whether at least a third of a sign's count surely blames its component. */
int sunTimerBlamesOne(const sunTimerSign* sign);

/* The component that failed most error tests, as a sign; its count is 0 if there is none. */
sunTimerSign sunTimerLimitingComponent(const sunTimerCase* c);

/* States the ceiling, rounded up, for a `remedy` that does away with `removed` of the run. */
void sunTimerLimit(sunTimerFinding* f, const char* remedy, double removed);

/* Gives the finding a name for --solver as its cure, if a name can reach the solver. */
void sunTimerCure(const sunTimerCase* c, sunTimerFinding* f, const char* format, ...)
    SUNTIMER_PRINTF(3, 4);

/* The cure of a sparse Jacobian, and that of linear solves that are surely exact. */
void sunTimerCureBySparseSolver(const sunTimerCase* c, sunTimerFinding* f);
void sunTimerCureByExactSolves(const sunTimerCase* c, sunTimerFinding* f);

#define SUNTIMER_MOST_LOOSENING_POWER 10 /* of ten, that a name takes as a factor on tolerances */

/* The cure of all tolerances times about `factor`, or as much of it as leaves the answer useful. */
void sunTimerCureByLooserTolerances(const sunTimerCase* c, sunTimerFinding* f, double factor);

/* Each ends the advice with a command, if that can work for this program. */
void sunTimerOfferTune(const sunTimerCase* c, sunTimerFinding* f, const char* opening);
void sunTimerOfferCheck(const sunTimerCase* c, sunTimerFinding* f);

#endif
