/* Finds the end of the part that --first asks for: a number of solves, and a time in the last. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "command.h"
#include "profile/figures.h"
#include "stages.h"

/* A program may take a while to start its first solve. */
static const double looks_in_part = 4;

typedef struct {
  double seconds; /* that the user has asked for */
  double t;       /* at the last look; or NaN */
  int is_reached;
} Mark;

static int reachesMark(void* context, const RunState* state) {
  Mark* mark = context;
  mark->t = state->t;
  mark->is_reached = state->seconds >= mark->seconds && state->solver_seconds > 0;
  return mark->is_reached;
}

/* Those of the lowest rank, whose time a look shows. */
static size_t countSolves(const Solution* solution) {
  size_t count = 0;
  while (count < solution->solve_count && solution->solves[count].file == solution->files) count++;
  return count;
}

static int endRunsAt(Search* search, const Solution* solution, double t) {
  const size_t count = countSolves(solution);
  if (!count) return complain("--first: no solve was seen in that time");
  if (!solution->is_sequential) {
    return complain("--first needs a program whose solves follow each other in one thread, and "
                    "this one has several threads or processes; give it a smaller input instead");
  }
  const StoredSolve* last = solution->solves[count - 1].stored;
  /* A part that ends at the failure would show nothing of whether a rescue gets past it. */
  if (last->has_failed && !search->experiment->allow_solver_failures) return EXIT_OK;
  if (isnan(t)) t = last->reached;
  if (count == 1 && t == last->origin)
    return complain("--first: the solver took no step in that time; give it more seconds");
  uint64_t bits = 0;
  memcpy(&bits, &t, sizeof bits);
  search->experiment->part_end = formatted(PART_END_FORMAT, (uint64_t)count, bits);

  char place[96];
  snprintf(place, sizeof place, count > 1 ? "t = %.6g in solve %zu" : "t = %.6g", t, count);
  printf("In %s the program gets to %s. Each run from now on ends there.\n",
         SUNTIMER_SECONDS(search->first_seconds), place);
  addRemark(search, "Only the first part of the run was judged, up to %s. The rest may differ.",
            place);
  return EXIT_OK;
}

void findFirstPart(Search* search, Candidate* own) {
  Mark mark = {.seconds = search->first_seconds, .t = NAN};
  const Observer observer = {
      .look = reachesMark, .context = &mark, .seconds = mark.seconds / looks_in_part};
  Trial trial;
  noteStatus(search, runTrial(search->experiment, own, 0, &observer, &trial));
  if (!isOver(search) && mark.is_reached)
    noteStatus(search, endRunsAt(search, &trial.answer.solution, mark.t));
  freeTrial(&trial);
}
