/* A profile's solvers, and how those with one configuration add up. */
#include "records.h"

sunTimerSolver* sunTimerProfileSolver(sunTimerProfile* profile, const char* package,
                                      const char* method, const char* linear_solver,
                                      const char* preconditioner) {
  package = sunTimerProfileString(profile, package);
  method = sunTimerProfileString(profile, method);
  linear_solver = sunTimerProfileString(profile, linear_solver);
  preconditioner = sunTimerProfileString(profile, preconditioner);
  for (int i = 0; i < profile->solver_count; i++) {
    sunTimerSolver* old = &profile->solvers[i];
    if (old->package == package && old->method == method && old->linear_solver == linear_solver &&
        old->preconditioner == preconditioner) {
      return old;
    }
  }
  sunTimerSolver* all = sunTimerGrow(profile->solvers, profile->solver_count, sizeof *all);
  if (!all) return sunTimerProfileFail(profile);
  profile->solvers = all;
  sunTimerSolver* solver = &all[profile->solver_count++];
  solver->package = package;
  solver->method = method;
  solver->linear_solver = linear_solver;
  solver->preconditioner = preconditioner;
  return solver;
}

sunTimerFacts* sunTimerProfileTally(sunTimerProfile* profile, sunTimerLocation* location,
                                    int solver) {
  for (int i = 0; i < location->tally_count; i++) {
    if (location->tallies[i].solver == solver) return &location->tallies[i].counters;
  }
  sunTimerTally* all = sunTimerGrow(location->tallies, location->tally_count, sizeof *all);
  if (!all) return sunTimerProfileFail(profile);
  location->tallies = all;
  all[location->tally_count].solver = solver;
  return &all[location->tally_count++].counters;
}

void sunTimerSolverAddComponent(sunTimerProfile* profile, sunTimerSolver* solver,
                                const sunTimerComponent* component) {
  sunTimerComponent* list = solver->components;
  sunTimerComponent sum = *component;
  int at = 0;
  while (at < solver->component_count && (list[at].index != sum.index || list[at].rank != sum.rank))
    at++;
  if (at < solver->component_count) {
    sum.count += list[at].count;
    if (!sum.name) sum.name = list[at].name;
  } else if (at < SUNTIMER_MAX_COMPONENTS) {
    solver->component_count++;
  } else if (list[--at].count >= sum.count) {
    return;
  }
  sum.name = sunTimerProfileString(profile, sum.name);
  for (; at > 0 && list[at - 1].count < sum.count; at--) list[at] = list[at - 1];
  list[at] = sum;
}

static void keepNames(sunTimerProfile* profile, sunTimerFullLines* full) {
  for (int i = 0; i < full->count; i++)
    full->lines[i].name = sunTimerProfileString(profile, full->lines[i].name);
}

int sunTimerProfileAddSolver(sunTimerProfile* profile, const sunTimerSolver* part) {
  sunTimerSolver* sum = sunTimerProfileSolver(profile, part->package, part->method,
                                              part->linear_solver, part->preconditioner);
  if (!sum) return -1;
  sunTimerRecordMerge(profile, sunTimerSolverMembers, sum, part, NULL);
  if (!sunTimerTimelineAdd(&sum->timeline, &part->timeline)) profile->failed = 1;
  for (int i = 0; i < SUNTIMER_SIGN_COUNT; i++) {
    sunTimerSignAdd(&sum->signs[i], &part->signs[i]);
    sum->signs[i].name = sunTimerProfileString(profile, sum->signs[i].name);
  }
  sunTimerPatternAdd(&sum->pattern, &part->pattern);
  keepNames(profile, &sum->pattern.full_rows);
  keepNames(profile, &sum->pattern.full_columns);
  for (int i = 0; i < part->component_count; i++) {
    sunTimerSolverAddComponent(profile, sum, &part->components[i]);
  }
  return (int)(sum - profile->solvers);
}
