/* Where a run stood when it was cut short, or when it was looked at from outside. */
#ifndef SUNTIMER_STOP_H
#define SUNTIMER_STOP_H

/* All zeros for none. A figure that is not known is NaN. */
typedef struct {
  int solver;         /* an index in the profile's solvers, or -1 */
  double t, h;        /* after the last step that it took, and that step's size */
  double end;         /* the time that it was making for */
  const char* within; /* the innermost open timer; NULL between calls of solvers */
  /* For how long that call had lasted; and the attempt at a step, or the pause between calls. In a
   * step that sampling left untimed, both are upper bounds. */
  double seconds, step_seconds;
  int by_exit; /* the program ended itself, so a jump may have left that call long before */
} sunTimerStop;

int sunTimerStopIsKnown(const sunTimerStop* stop);

/* For how long the run had neither left its call nor taken a step; 0 if that is unknown. */
double sunTimerStopStandstill(const sunTimerStop* stop);

/* Whether a thread or a process at `stop` tells more about the run than one at `other`. */
int sunTimerStopOutweighs(const sunTimerStop* stop, const sunTimerStop* other);

#endif
