/* What `tune` leaves in its folder beside the runs, so that `compare` reaches the same verdict. */
#ifndef SUNTIMER_COMPARE_TUNING_H
#define SUNTIMER_COMPARE_TUNING_H

/* All zeros for runs that are not tune's. */
typedef struct {
  const char* command; /* what follows the solver's name in `suntimer run`, as a shell reads it */
  const char* by;      /* as --by takes it */
  int allow_solver_failures;
  const char* why_keep; /* a clause on how the search ended, for where no other solver was left */
  int untried;          /* how many candidates the budget left out */

  /* Each of these may be NULL. */
  const char* own_trouble; /* what the program does instead of ending well, such as "fails" */
  const char* rescuer;     /* the name that then takes the place of its own solver */
  const char* pruned;      /* the name that `parts` speaks of */
  const char* parts;       /* a sentence on what each of its parts gains */
  const char* remarks;     /* sentences that end the verdict, each ending a line */

  struct json_t* file; /* holds the strings of one that was read */
} Tuning;

/* Both return the exit status. A folder that is not tune's leaves the tuning as it is. */
int writeTuning(const char* folder, const Tuning* tuning);
int readTuning(const char* folder, Tuning* tuning);

void freeTuning(Tuning* tuning);

#endif
