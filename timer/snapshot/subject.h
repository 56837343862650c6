/* A process whose records are read: this one, or the command's copy of another's memory. */
#ifndef SUNTIMER_SUBJECT_H
#define SUNTIMER_SUBJECT_H

#include "../notes/notebook.h"
#include "../record/recorder.h"

typedef struct sunTimerSubject sunTimerSubject;
struct sunTimerSubject {
  const sunTimerRoster* roster;
  const sunTimerNotebook* notebook;
  sunTimerView (*view_of)(const sunTimerSubject* subject, sunTimerRecorder* recorder);
  sunTimerTicks now; /* when a copy was made */
  double rate;       /* seconds per tick */
  int rank, sample;
  int at_end; /* an entry point that is open will never return */
  /* The process is being killed, or is read from outside. Only then is every thread asked where it
   * stands, and else just this one. */
  int is_cut_short;
  const sunTimerRecorder* caller;
};

#endif
