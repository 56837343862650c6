/* Changes the fastest name so far, step by step, as the runs' findings and counters suggest. */
#include <math.h>
#include <string.h>

#include "command.h"
#include "experiment/names.h"
#include "first_run.h"
#include "stages.h"
#include "tolerances.h"

/* More steps, and then tighter tolerances twice. */
enum { MOST_REPAIRS = 3 };
enum { MOST_KERNEL_TRIES = 3 };

typedef struct {
  Search* search;
  int is_done[MAX_PROPOSALS];
  Candidate* made[MAX_PROPOSALS]; /* or NULL */
} Exploration;

/* The name that may mend a candidate which was fast, but is out or too inaccurate; or NULL. */
static char* repairOf(const Search* search, const Candidate* candidate) {
  const Observation* seen = observationOf(search, candidate);
  const double whole_span = observationOf(search, search->baseline)->span;
  const double seconds =
      seen->span < whole_span ? seen->seconds * whole_span / seen->span : seen->seconds;
  if (canWin(candidate) || !isWorthRepairing(seconds, bestSoFar(search)->least_measured))
    return NULL;
  if (seen->behaviour.ran_out_of_steps)
    return changedName(candidate->name, moreSteps(&seen->behaviour));
  const double factor = tighteningFor(seen->excess);
  if (!hasResults(candidate) || !factor || !search->problem.is_adaptive) return NULL;
  return nameWithFactor(candidate->name, "tolerance",
                        factor * factorIn(candidate->name, "tolerance"));
}

/* Drops a candidate whose last change did nothing, and returns the one that stands for it. */
static Candidate* dropTwin(Search* search, Candidate* made) {
  Candidate* twin =
      made && made != search->baseline && canWin(made) ? shorterTwin(search, made) : NULL;
  if (!twin) return made;
  noteStatus(search, dropCandidate(made, formatted("it does just what %s does", twin->name)));
  return twin;
}

static Candidate* tryChange(Search* search, Candidate* base, const char* change) {
  if (changesNothing(change, &observationOf(search, base)->behaviour)) return base;
  const Candidate* leader = leaderFor(search, NULL);
  search->reserve = leader ? reserveForPruning(partCount(leader->name), leader->least_wall) : 0;
  Candidate* made = tryName(search, changedName(base->name, change));
  for (int i = 0; made && i < MOST_REPAIRS; i++) {
    Candidate* repaired = tryName(search, repairOf(search, made));
    if (!repaired || repaired == made) break;
    made = repaired;
  }
  made = dropTwin(search, made);
  if (leader) settleCloseCall(search, made, findSolver(search, leader->name));
  return made;
}

/* Each cure goes on what the ones before it have gained, and may uncover a further finding. */
static void tryCures(Search* search) {
  for (Candidate* leader; !isOver(search) && (leader = leaderFor(search, NULL));) {
    Observation* seen = observationOf(search, leader);
    if (seen->are_cures_tried) return;
    seen->are_cures_tried = 1;
    const sunTimerFindings* findings = &seen->behaviour.findings;
    for (int i = 0; i < findings->count; i++) {
      const char* cure = cureToTry(search, &findings->items[i]);
      Candidate* base = leaderFor(search, NULL);
      if (cure && base) tryChange(search, base, cure);
    }
  }
}

static Candidate* madeBy(const Exploration* exploration, const char* change) {
  for (int i = 0; proposals[i].change; i++) {
    if (strcmp(proposals[i].change, change) == 0) return exploration->made[i];
  }
  return NULL;
}

/* The candidate to which the proposal is due, or NULL. Another solver may beat the best from far
 * behind, but a mere option will not. */
static Candidate* baseFor(const Exploration* exploration, const Proposal* proposal) {
  const Search* search = exploration->search;
  Candidate* base =
      proposal->after ? madeBy(exploration, proposal->after) : leaderFor(search, proposal);
  if (!base || !canWin(base) || !isAllowed(search, proposal->change)) return NULL;
  const Evidence evidence = {&search->problem, &observationOf(search, base)->behaviour};
  if (!isSuited(proposal, &evidence)) return NULL;
  const int is_new_solver = *proposal->change != ':' && !proposal->after;
  return is_new_solver || isPromising(base->least_measured, bestSoFar(search)->least_measured)
             ? base
             : NULL;
}

/* False if none is due. A proposal that was passed over may suit a later run. */
static int tryNextProposal(Exploration* exploration) {
  for (int i = 0; proposals[i].change; i++) {
    Candidate* base = exploration->is_done[i] ? NULL : baseFor(exploration, &proposals[i]);
    if (!base) continue;
    exploration->is_done[i] = 1;
    exploration->made[i] = tryChange(exploration->search, base, proposals[i].change);
    return 1;
  }
  return 0;
}

/* Infinite for a candidate that has them, or has had its try. */
static double hopeWithKernels(const Search* search, const Candidate* candidate) {
  const Observation* seen = observationOf(search, candidate);
  const Evidence evidence = {&search->problem, &seen->behaviour};
  if (!canWin(candidate) || seen->are_kernels_tried || strstr(candidate->name, kernels.change) ||
      !isSuited(&kernels, &evidence))
    return INFINITY;
  return timeWithKernels(candidate->least_measured, seen->behaviour.kernel_share);
}

/* They speed some solvers up more than others, and so may change which is the fastest. */
static void tryKernels(Search* search) {
  const Experiment* experiment = search->experiment;
  for (int tries = 0; tries < MOST_KERNEL_TRIES && !isOver(search); tries++) {
    Candidate* base = search->baseline;
    for (Candidate* other = base; other < experiment->candidates + experiment->candidate_count;
         other++) {
      if (isGain(hopeWithKernels(search, other), hopeWithKernels(search, base))) base = other;
    }
    if (!isGain(hopeWithKernels(search, base), bestSoFar(search)->least_measured)) return;
    observationOf(search, base)->are_kernels_tried = 1;
    tryChange(search, base, kernels.change);
  }
}

int hasProposals(const Search* search) {
  const Evidence evidence = {&search->problem, &search->problem.own};
  int has_any = mayLoosen(search) || isSuited(&kernels, &evidence) || hasCure(evidence.base);
  for (const Proposal* proposal = proposals; proposal->change; proposal++) {
    has_any |=
        !proposal->after && isAllowed(search, proposal->change) && isSuited(proposal, &evidence);
  }
  return has_any;
}

void explore(Search* search) {
  Exploration exploration = {.search = search};
  tryCures(search);
  /* Early, since that shortens all later runs; and again for what has won. */
  loosenTolerances(search);
  do tryCures(search);
  while (!isOver(search) && tryNextProposal(&exploration));
  tryKernels(search);
  loosenTolerances(search);
  search->reserve = 0;
}
