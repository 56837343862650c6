/* Picks the finalists, and times them anew in turn with the baseline. The runs that picked them
 * would flatter them, and so do not count. */
#include <math.h>
#include <stdio.h>

#include "command.h"
#include "first_run.h"
#include "profile/figures.h"
#include "stages.h"

enum { SECOND_LOOKS = 2 };

/* The baseline and the candidates after it. Those before it are out. */
typedef struct {
  Times times[MAX_CANDIDATES];
  int runs[MAX_CANDIDATES]; /* in one round */
  int count;
} Field;

static Field fieldOf(const Search* search) {
  Field field = {.count = search->experiment->candidate_count - search->baseline->place};
  for (int i = 0; i < field.count; i++) {
    const Candidate* candidate = &search->baseline[i];
    field.times[i] = (Times){.measured = canWin(candidate) ? candidate->least_measured : INFINITY,
                             .wall = candidate->least_wall};
  }
  return field;
}

static void runRound(Search* search, const Field* field) {
  Round round = shuffledRound(search->experiment);
  for (Candidate* next; (next = nextInRound(search->experiment, &round));) {
    const int index = next->place - search->baseline->place;
    for (int i = 0; index >= 0 && i < field->runs[index]; i++) repeatRun(search, next);
  }
}

void lookAgain(Search* search) {
  for (int i = 0; i < SECOND_LOOKS; i++) {
    Field field = fieldOf(search);
    if (planSecondLook(field.times, field.count, secondsLeft(search->experiment), field.runs))
      runRound(search, &field);
  }
}

static void dropAllButFinalists(Search* search, const Field* field) {
  const Candidate* best = bestSoFar(search);
  for (int i = 1; i < field->count; i++) {
    Candidate* other = &search->baseline[i];
    if (field->runs[i] || !canWin(other)) continue;
    const int is_by_wall = other->least_measured < best->least_measured;
    char* cause =
        formatted("its fastest run took %s%s, and that of %s %s",
                  SUNTIMER_SECONDS(is_by_wall ? other->least_wall : other->least_measured),
                  is_by_wall ? " as a whole" : "", best->name,
                  SUNTIMER_SECONDS(is_by_wall ? best->least_wall : best->least_measured));
    noteStatus(search, dropCandidate(other, cause));
  }
}

void runFinal(Search* search) {
  Experiment* experiment = search->experiment;
  Field field = fieldOf(search);
  const int rounds = planFinal(field.times, field.count, secondsLeft(experiment), field.runs);
  dropAllButFinalists(search, &field);
  if (rounds && !isOver(search))
    printf("Confirming the best in turn with %s.\n\n", search->baseline->name);
  experiment->is_confirming = 1;
  for (int i = 0; i < rounds; i++) runRound(search, &field);
}
