/* How evenly ranks or threads share each timer. */
#include "balance.h"

#include <stdlib.h>

typedef struct {
  int member, location;
} Place;

/* A spread in the making: the seconds of the member that was last seen are still growing. */
typedef struct {
  const sunTimerLocation* location; /* NULL before the first member */
  int member;
  double seconds;
} Tally;

static int byMember(const void* left, const void* right) {
  const Place *a = left, *b = right;
  if (a->member != b->member) return a->member < b->member ? -1 : 1;
  return a->location - b->location;
}

/* Enters the tally's member in the spread, whose mean is still a sum. */
static void settle(sunTimerSpread* spread, const Tally* tally) {
  if (!tally->location) return;
  if (!spread->members || tally->seconds < spread->min) spread->min = tally->seconds;
  if (!spread->members || tally->seconds > spread->max) {
    spread->max = tally->seconds;
    spread->slowest = tally->location;
  }
  spread->mean += tally->seconds;
  spread->members++;
}

static void add(sunTimerSpread* spread, Tally* tally, const Tally* part) {
  if (tally->location && tally->member == part->member) {
    tally->seconds += part->seconds;
  } else {
    settle(spread, tally);
    *tally = *part;
  }
}

/* Completes a spread, with zeros up to `members`. */
static void finish(sunTimerSpread* spread, const Tally* tally, int members) {
  settle(spread, tally);
  if (spread->members && spread->members < members) {
    spread->members = members;
    spread->min = 0;
  }
  if (spread->members) spread->mean /= spread->members;
}

/* Fills the balance from places in the order of their members. `last` is zeroed, one per solver. */
static void fill(sunTimerBalance* balance, const sunTimerProfile* profile,
                 const sunTimerSummary* summary, const Place* places, Tally* tallies, int* last) {
  for (int i = 0; i < profile->location_count; i++) {
    const sunTimerLocation* location = &profile->locations[places[i].location];
    if (i == 0 || places[i].member != places[i - 1].member) balance->members++;
    for (int n = 1; n < location->node_count; n++) {
      const sunTimerPath* path = &summary->paths[summary->path_of[places[i].location][n]];
      Tally part = {location, balance->members, location->nodes[n].seconds};
      if (!location->nodes[n].calls && !(part.seconds > 0)) continue;
      if (path->depth == 1) add(&balance->timed, &tallies[summary->timer_count], &part);
      if (path->outermost) add(&balance->timers[path->timer], &tallies[path->timer], &part);
      if (path->solver >= 0 && last[path->solver] != balance->members) {
        last[path->solver] = balance->members;
        balance->solver_members[path->solver]++;
      }
    }
  }
}

static sunTimerBalance* create(const sunTimerProfile* profile, const sunTimerSummary* summary,
                               int of_ranks) {
  size_t timers = (size_t)summary->timer_count + 1, solvers = (size_t)profile->solver_count + 1;
  sunTimerBalance* balance = calloc(1, sizeof *balance);
  if (!balance) return NULL;
  balance->timers = calloc(timers, sizeof *balance->timers);
  balance->solver_members = calloc(solvers, sizeof *balance->solver_members);
  Place* places = calloc((size_t)profile->location_count + 1, sizeof *places);
  Tally* tallies = calloc(timers, sizeof *tallies);
  int* last = calloc(solvers, sizeof *last);

  if (balance->timers && balance->solver_members && places && tallies && last) {
    for (int i = 0; i < profile->location_count; i++) {
      places[i] = (Place){of_ranks ? profile->locations[i].rank : i, i};
    }
    qsort(places, (size_t)profile->location_count, sizeof *places, byMember);
    fill(balance, profile, summary, places, tallies, last);
    int members = of_ranks ? balance->members : 0;
    for (int i = 0; i < summary->timer_count; i++)
      finish(&balance->timers[i], &tallies[i], members);
    finish(&balance->timed, &tallies[summary->timer_count], members);
  } else {
    sunTimerBalanceFree(balance);
    balance = NULL;
  }
  free(places);
  free(tallies);
  free(last);
  return balance;
}

sunTimerBalance* sunTimerBalanceOfRanks(const sunTimerProfile* profile,
                                        const sunTimerSummary* summary) {
  return create(profile, summary, 1);
}

sunTimerBalance* sunTimerBalanceOfThreads(const sunTimerProfile* profile,
                                          const sunTimerSummary* summary) {
  return create(profile, summary, 0);
}

void sunTimerBalanceFree(sunTimerBalance* balance) {
  if (!balance) return;
  free(balance->timers);
  free(balance->solver_members);
  free(balance);
}
